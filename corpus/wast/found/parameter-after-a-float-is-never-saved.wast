;; synth 0.89.0, Thumb-2 with an FPU: the fifth parameter is in r3, but is read from a slot that nothing wrote.
(module
  (func $zero (result f32) (f32.const 0))
  (func (export "f") (param i32 i32 f32 i32 i32) (result i32) (drop (call $zero)) (local.get 4)))
(assert_return (invoke "f" (i32.const 1) (i32.const 2) (f32.const 3) (i32.const 4) (i32.const 5)) (i32.const 5))
