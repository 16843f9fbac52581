;; synth 0.58.0, Thumb-2 image: x + 0, x - 0 and x * 1 are simplified to their constant operand.
(module
  (func (export "f") (param i32) (result i32) (i32.add (local.get 0) (i32.const 0))))
(assert_return (invoke "f" (i32.const 5)) (i32.const 5))
