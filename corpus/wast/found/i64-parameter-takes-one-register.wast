;; synth 0.58.0, RV32: a 64-bit parameter that is only passed on is compiled as an i32.
(module
  (func (export "second") (param i64 i64) (result i64) (local.get 1)))
(assert_return (invoke "second" (i64.const 1) (i64.const 0x300000002)) (i64.const 0x300000002))
