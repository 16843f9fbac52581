;; flags: --isolate
(module
  (global (mut i32) (i32.const 0))
  (func (export "next") (result i32) (global.set 0 (i32.add (global.get 0) (i32.const 1))) (global.get 0)))
(invoke "next")
(assert_return (invoke "next") (i32.const 2))
(assert_return (invoke "next") (i32.const 3))
