;; synth 0.58.0, Thumb-2: a spilled operand is reloaded into the register of one already popped,
;; among the arguments of a call as well as the operands of an instruction.
(module
  (func $fourth (param i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32) (result i32) (local.get 3))
  (func (export "call") (result i32)
    (call $fourth (i32.const 1) (i32.const 2) (i32.const 3) (i32.const 4) (i32.const 5) (i32.const 6)
      (i32.const 7) (i32.const 8) (i32.const 9) (i32.const 10) (i32.const 11) (i32.const 12)))
  (func (export "sub") (param i32 i32 i32) (result i32)
    (i32.sub (i32.xor (local.get 2) (i32.const 0x50000007))
      (select (i32.xor (local.get 2) (i32.const 0x50000001)) (i32.xor (local.get 2) (i32.const 0x50000002))
        (i64.lt_u (i64.extend_i32_s (local.get 0)) (i64.extend_i32_s (local.get 1)))))))
(assert_return (invoke "call") (i32.const 4))
(assert_return (invoke "sub" (i32.const 1) (i32.const 2) (i32.const 0)) (i32.const 6))
