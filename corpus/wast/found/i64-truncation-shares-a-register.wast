;; synth 0.89.0, Cortex-M7: short of registers, the truncation keeps several values in r2, and the spilled 2 is reloaded there too.
(module
  (func (export "f") (param i64) (result i64)
    (i64.add (i64.add (i64.const 2) (i64.trunc_sat_f32_s (f32.convert_i32_s (i32.const 0)))) (local.get 0))))
(assert_return (invoke "f" (i64.const 0)) (i64.const 2))
