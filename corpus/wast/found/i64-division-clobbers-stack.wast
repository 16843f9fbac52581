;; synth 0.58.0, RV32: i64 division works in t0 to t6, whatever they hold.
(module
  (func (export "f") (param i32 i32) (result i32)
    (i32.add (local.get 0) (i32.const 1))
    (i32.wrap_i64 (i64.div_u (i64.extend_i32_u (local.get 0)) (i64.extend_i32_u (local.get 1))))
    (i32.add)))
(assert_return (invoke "f" (i32.const 100) (i32.const 7)) (i32.const 115))
