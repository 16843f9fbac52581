;; synth 0.58.0, Thumb-2 image: an `if` becomes a select, as if its condition were one instruction.
(module
  (func (export "f") (param i32 i32) (result i32)
    (if (result i32) (i32.add (local.get 0) (local.get 1)) (then (i32.const 10)) (else (i32.const 20)))))
(assert_return (invoke "f" (i32.const 1) (i32.const 2)) (i32.const 10))
