;; Conversions at the edges of their ranges, and where rounding twice would differ from once.
(module
  (func (export "i32.wrap_i64") (param i64) (result i32) (i32.wrap_i64 (local.get 0)))
  (func (export "i64.extend_i32_s") (param i32) (result i64) (i64.extend_i32_s (local.get 0)))
  (func (export "i64.extend_i32_u") (param i32) (result i64) (i64.extend_i32_u (local.get 0)))
  (func (export "i32.trunc_f32_s") (param f32) (result i32) (i32.trunc_f32_s (local.get 0)))
  (func (export "i32.trunc_f32_u") (param f32) (result i32) (i32.trunc_f32_u (local.get 0)))
  (func (export "i32.trunc_f64_s") (param f64) (result i32) (i32.trunc_f64_s (local.get 0)))
  (func (export "i32.trunc_f64_u") (param f64) (result i32) (i32.trunc_f64_u (local.get 0)))
  (func (export "i64.trunc_f32_s") (param f32) (result i64) (i64.trunc_f32_s (local.get 0)))
  (func (export "i64.trunc_f64_u") (param f64) (result i64) (i64.trunc_f64_u (local.get 0)))
  (func (export "i32.trunc_sat_f32_s") (param f32) (result i32) (i32.trunc_sat_f32_s (local.get 0)))
  (func (export "i64.trunc_sat_f64_u") (param f64) (result i64) (i64.trunc_sat_f64_u (local.get 0)))
  (func (export "f32.convert_i32_u") (param i32) (result f32) (f32.convert_i32_u (local.get 0)))
  (func (export "f32.convert_i64_s") (param i64) (result f32) (f32.convert_i64_s (local.get 0)))
  (func (export "f32.convert_i64_u") (param i64) (result f32) (f32.convert_i64_u (local.get 0)))
  (func (export "f64.convert_i32_s") (param i32) (result f64) (f64.convert_i32_s (local.get 0)))
  (func (export "f64.convert_i64_u") (param i64) (result f64) (f64.convert_i64_u (local.get 0)))
  (func (export "f32.demote_f64") (param f64) (result f32) (f32.demote_f64 (local.get 0)))
  (func (export "f64.promote_f32") (param f32) (result f64) (f64.promote_f32 (local.get 0)))
  (func (export "i32.reinterpret_f32") (param f32) (result i32) (i32.reinterpret_f32 (local.get 0)))
  (func (export "f64.reinterpret_i64") (param i64) (result f64) (f64.reinterpret_i64 (local.get 0))))

(assert_return (invoke "i32.wrap_i64" (i64.const 0x1ffffffff)) (i32.const -1))
(assert_return (invoke "i32.wrap_i64" (i64.const 0x100000000)) (i32.const 0))

(assert_return (invoke "i64.extend_i32_s" (i32.const -1)) (i64.const -1))
(assert_return (invoke "i64.extend_i32_s" (i32.const 0x7fffffff)) (i64.const 0x7fffffff))

(assert_return (invoke "i64.extend_i32_u" (i32.const -1)) (i64.const 0xffffffff))

(assert_return (invoke "i32.trunc_f32_s" (f32.const -0x1p31)) (i32.const 0x80000000))
(assert_trap (invoke "i32.trunc_f32_s" (f32.const 0x1p31)) "integer overflow")
(assert_trap (invoke "i32.trunc_f32_s" (f32.const nan)) "invalid conversion to integer")

(assert_return (invoke "i32.trunc_f32_u" (f32.const -0.9)) (i32.const 0))
(assert_trap (invoke "i32.trunc_f32_u" (f32.const -1)) "integer overflow")
(assert_return (invoke "i32.trunc_f32_u" (f32.const 0x1.fffffep31)) (i32.const -256))

(assert_return (invoke "i32.trunc_f64_s" (f64.const -2147483648.9)) (i32.const 0x80000000))
(assert_trap (invoke "i32.trunc_f64_s" (f64.const -2147483649)) "integer overflow")

(assert_return (invoke "i32.trunc_f64_u" (f64.const 4294967295.9)) (i32.const -1))
(assert_trap (invoke "i32.trunc_f64_u" (f64.const 4294967296)) "integer overflow")

(assert_return (invoke "i64.trunc_f32_s" (f32.const -0x1p63)) (i64.const 0x8000000000000000))
(assert_trap (invoke "i64.trunc_f32_s" (f32.const 0x1p63)) "integer overflow")

(assert_return (invoke "i64.trunc_f64_u" (f64.const 0x1p63)) (i64.const 0x8000000000000000))
(assert_trap (invoke "i64.trunc_f64_u" (f64.const 0x1p64)) "integer overflow")
(assert_trap (invoke "i64.trunc_f64_u" (f64.const -nan)) "invalid conversion to integer")

(assert_return (invoke "i32.trunc_sat_f32_s" (f32.const inf)) (i32.const 0x7fffffff))
(assert_return (invoke "i32.trunc_sat_f32_s" (f32.const -inf)) (i32.const 0x80000000))
(assert_return (invoke "i32.trunc_sat_f32_s" (f32.const nan)) (i32.const 0))

(assert_return (invoke "i64.trunc_sat_f64_u" (f64.const -1)) (i64.const 0))
(assert_return (invoke "i64.trunc_sat_f64_u" (f64.const 0x1p64)) (i64.const -1))
(assert_return (invoke "i64.trunc_sat_f64_u" (f64.const 1e19)) (i64.const 0x8ac7230489e80000))

(assert_return (invoke "f32.convert_i32_u" (i32.const -1)) (f32.const 0x1p32))
(assert_return (invoke "f32.convert_i32_u" (i32.const 16777217)) (f32.const 0x1p24))

(assert_return (invoke "f32.convert_i64_s" (i64.const 0x20000020000001)) (f32.const 0x1.000002p53))

(assert_return (invoke "f32.convert_i64_u" (i64.const 0x8000008000000001)) (f32.const 0x1.000002p63))

(assert_return (invoke "f64.convert_i32_s" (i32.const 0x80000000)) (f64.const -0x1p31))

(assert_return (invoke "f64.convert_i64_u" (i64.const -1)) (f64.const 0x1p64))
(assert_return (invoke "f64.convert_i64_u" (i64.const 0x8000000000000401)) (f64.const 0x1.0000000000001p63))

(assert_return (invoke "f32.demote_f64" (f64.const 0x1.000001p0)) (f32.const 1))
(assert_return (invoke "f32.demote_f64" (f64.const 0x1p128)) (f32.const inf))
(assert_return (invoke "f32.demote_f64" (f64.const 0x1p-150)) (f32.const 0))

(assert_return (invoke "f64.promote_f32" (f32.const 0x1p-149)) (f64.const 0x1p-149))
(assert_return (invoke "f64.promote_f32" (f32.const 0.1)) (f64.const 0x1.99999ap-4))

(assert_return (invoke "i32.reinterpret_f32" (f32.const -0)) (i32.const 0x80000000))
(assert_return (invoke "i32.reinterpret_f32" (f32.const nan:0x400001)) (i32.const 0x7fc00001))

(assert_return (invoke "f64.reinterpret_i64" (i64.const 1)) (f64.const 0x0.0000000000001p-1022))
