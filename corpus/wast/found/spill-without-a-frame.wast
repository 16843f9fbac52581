;; synth 0.89.0, Cortex-M7: a select of doubles spills to [sp], though the function has no frame, and so over the saved r4.
(module
  (func (export "f") (param i32 i32 f64 i32) (result i32)
    (block (result i32)
      (block (result i32)
        (local.get 1)
        (block (result i32) (i32.trunc_sat_f64_u (select (local.get 2) (local.get 2) (i32.const 0))))
        (br 0 (local.get 1)))
      (br 0 (local.get 3)))))
(assert_return (invoke "f" (i32.const 0) (i32.const 0) (f64.const 0) (i32.const 0)) (i32.const 0))
