;; wasm2c 1.0.40 with SIMDe 0.8.2, on x86_64: it takes 2^32 for the limit of the signed
;; conversion, so every float from 2^31 up to that gives 2^31.
(module
  (func (export "f") (param f32) (result i32)
    (i32x4.extract_lane 0 (i32x4.trunc_sat_f32x4_u (f32x4.splat (local.get 0))))))
(assert_return (invoke "f" (f32.const 0x1.8p31)) (i32.const 0xc0000000))
