;; synth 0.58.0, Thumb-2 image: i64.load8_u, i64.store8 and their kin give no code at all.
(module
  (memory 1)
  (func (export "f") (param i32) (result i64) (i64.load8_u (local.get 0))))
(assert_return (invoke "f" (i32.const 8)) (i64.const 0))
