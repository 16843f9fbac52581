;; synth 0.89.0, Thumb-2 with an FPU: a float under the value of a `return` stays on the compiler's stack, and is returned by the other path.
(module
  (func (export "f") (param f32 f32) (result f32)
    (local.get 1)
    (if (i32.const 0) (then (f32.const 3) (return (local.get 0))))))
(assert_return (invoke "f" (f32.const 1) (f32.const 2)) (f32.const 2))
