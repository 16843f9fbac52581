;; V8 14.6, Liftoff without AVX: a parameter times zero comes out as the parameter squared.
;; switches for v8: --no-enable-avx
(module (func (export "times") (param v128) (result v128) (i16x8.q15mulr_sat_s (local.get 0) (v128.const i64x2 0 0))))
(assert_return (invoke "times" (v128.const i16x8 0x4000 0 0 0 0 0 0 0)) (v128.const i64x2 0 0))
