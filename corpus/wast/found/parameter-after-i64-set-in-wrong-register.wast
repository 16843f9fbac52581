;; synth 0.58.0, Thumb-2: local.set of parameter N writes rN, though an i64 before it takes two.
(module
  (func (export "f") (param i64 i32 i32) (result i32)
    (if (local.get 1) (then (local.set 2 (i32.wrap_i64 (local.get 0)))))
    (local.get 2)))
(assert_return (invoke "f" (i64.const 1) (i32.const 0) (i32.const 42)) (i32.const 42))
