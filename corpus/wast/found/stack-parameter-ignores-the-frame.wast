;; synth 0.89.0, RV32: the ninth parameter is read at 0(sp), though the function has made a frame for its call.
(module
  (func $zero (result i32) (i32.const 0))
  (func (export "f") (param i32 i32 i32 i32 i32 i32 i32 i32 i32) (result i32)
    (drop (call $zero))
    (local.get 8)))
(assert_return
  (invoke "f" (i32.const 1) (i32.const 2) (i32.const 3) (i32.const 4) (i32.const 5) (i32.const 6)
    (i32.const 7) (i32.const 8) (i32.const 9))
  (i32.const 9))
