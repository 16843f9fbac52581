;; synth 0.58.0, Thumb-2: short of registers, div_s, rem_s and rem_u take an operand's as scratch.
(module
  (func (export "f") (param i32 i32 i32) (result i32) (local i32 i32)
    (local.set 3 (i32.xor (local.get 2) (i32.const 0x12345)))
    (local.set 4 (i32.xor (local.get 2) (i32.const 0x54321)))
    (i32.rem_u (local.get 0) (local.get 1))
    (i32.sub (local.get 3)) (i32.xor (local.get 3)) (i32.sub (local.get 4)) (i32.xor (local.get 4))))
(assert_return (invoke "f" (i32.const 100) (i32.const 7) (i32.const 0)) (i32.const 0xfffffff6))
