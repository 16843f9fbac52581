;; wasm2c's C is right, but clang 14 for aarch64 picks the constant where the two zeros compare equal.
(module
  (func (export "f") (param f32) (result f32) (f32.trunc (f32.max (f32.const -0) (local.get 0)))))
(assert_return (invoke "f" (f32.const 0)) (f32.const 0))
