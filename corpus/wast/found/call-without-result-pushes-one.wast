;; synth 0.58.0, Thumb-2: a call pushes r0 even when the callee has no result.
(module
  (func $nothing (param i32))
  (func (export "f") (param i32) (result i32)
    (i32.add (local.get 0) (i32.const 1))
    (call $nothing (i32.const 7))))
(assert_return (invoke "f" (i32.const 10)) (i32.const 11))
