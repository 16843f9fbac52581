;; synth 0.89.0, aarch64: after a dead block, the float that the branch carried is returned from x9, not d16.
(module
  (func (export "f") (result f32)
    (block (result f32) (br 0 (f32.const 0)) (block (result f32) (f32.const 0)))))
(assert_return (invoke "f") (f32.const 0))
