;; synth 0.58.0, Thumb-2 image: i64 values are put in r9 to r11, the bases of globals and memory.
(module
  (global (mut i32) (i32.const 42))
  (func $sum (param i32 i32) (result i64)
    (i64.add (i64.extend_i32_s (local.get 0)) (i64.extend_i32_s (local.get 1))))
  (func (export "f") (result i32)
    (drop (call $sum (i32.const 1) (i32.const 2)))
    (global.get 0)))
(assert_return (invoke "f") (i32.const 42))
