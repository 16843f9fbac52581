;; synth 0.58.0, RV32: i64.clz, ctz and popcnt give an i32, so the high half is never written.
;; Its Thumb-2 images zero one register, and return another as the high half.
(module
  (func (export "f") (param i32) (result i64)
    (i64.popcnt (i64.extend_i32_s (local.get 0)))))
(assert_return (invoke "f" (i32.const -1)) (i64.const 64))
