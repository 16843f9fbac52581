(module
  (global (mut i32) (i32.const 0))
  (func (export "next") (result i32) (global.set 0 (i32.add (global.get 0) (i32.const 1))) (global.get 0))
  (func (export "spin") (loop (br 0))))
(invoke "next")
(invoke "spin")
(invoke "next")
