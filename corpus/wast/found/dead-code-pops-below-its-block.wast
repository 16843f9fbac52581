;; synth 0.89.0: the dead add takes an operand from outside its block. On aarch64 the next add then reads
;; a register that only dead code sets. On RV32 the compiler panics.
(module
  (func (export "f") (param i32 i32) (result i32)
    (i32.add (local.get 1) (i32.add (local.get 0) (block (result i32) (br 0 (i32.const 4)) (i32.add))))))
(assert_return (invoke "f" (i32.const 1) (i32.const 2)) (i32.const 7))
