;; More arguments than there are registers, and more results than one.
(module
  (func $mix (export "mix") (param i32 i64 f32 f64 i32 i64 f32 f64 i32 i64 i32 i64) (result i64)
    (i64.add
      (i64.add (i64.sub (local.get 11) (local.get 1)) (i64.extend_i32_s (local.get 10)))
      (i64.trunc_f64_s (f64.mul (local.get 7) (f64.promote_f32 (local.get 2))))))
  (func (export "tenth") (param i32 i32 i32 i32 i32 i32 i32 i32 i32 i32) (result i32) (local.get 9))
  (func (export "after-wide") (param i32 i64 i32) (result i32) (local.get 2))
  (func $swap (export "swap") (param i32 i64) (result i64 i32) (local.get 1) (local.get 0))
  (func (export "spread") (param f32) (result f32 f64 i32)
    (local.get 0) (f64.promote_f32 (local.get 0)) (i32.trunc_f32_s (local.get 0)))
  (func (export "through") (param i32) (result i64)
    (call $swap (local.get 0) (i64.const 40))
    (block (param i64 i32) (result i64) (i64.extend_i32_u) (i64.add))))

(assert_return (invoke "mix" (i32.const 1) (i64.const 2) (f32.const 3) (f64.const 4) (i32.const 5) (i64.const 6) (f32.const 7) (f64.const 8) (i32.const 9) (i64.const 10) (i32.const 11) (i64.const 12)) (i64.const 45))
(assert_return (invoke "tenth" (i32.const 1) (i32.const 2) (i32.const 3) (i32.const 4) (i32.const 5) (i32.const 6) (i32.const 7) (i32.const 8) (i32.const 9) (i32.const 10)) (i32.const 10))
(assert_return (invoke "after-wide" (i32.const 1) (i64.const 0x1122334455667788) (i32.const 7)) (i32.const 7))
(assert_return (invoke "swap" (i32.const -1) (i64.const 0x100000002)) (i64.const 0x100000002) (i32.const -1))
(assert_return (invoke "spread" (f32.const -2.5)) (f32.const -2.5) (f64.const -2.5) (i32.const -2))
(assert_return (invoke "through" (i32.const 2)) (i64.const 42))
(assert_return (invoke "through" (i32.const -1)) (i64.const 0x100000027))
