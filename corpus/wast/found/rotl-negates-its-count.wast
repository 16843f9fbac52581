;; synth 0.58.0, aarch64: rotl negates its count in place, though that is a parameter's register.
(module
  (func (export "f") (param i32 i32) (result i32)
    (i32.add (i32.rotl (local.get 0) (local.get 1)) (local.get 1))))
(assert_return (invoke "f" (i32.const 1) (i32.const 4)) (i32.const 20))
