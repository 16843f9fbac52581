;; synth 0.58.0, Thumb-2: the else arm's value is moved to the then arm's register, a parameter's.
(module
  (func (export "f") (param i32 i32 i32) (result i32)
    (i32.add (if (result i32) (local.get 2) (then (local.get 0)) (else (local.get 1))) (local.get 0))))
(assert_return (invoke "f" (i32.const 1) (i32.const 20) (i32.const 0)) (i32.const 21))
