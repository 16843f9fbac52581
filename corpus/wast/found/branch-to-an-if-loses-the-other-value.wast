;; synth 0.89.0, RV32: a br_if fixes the register of an `if`'s result, and the rest of its arm fills another.
(module
  (func (export "f") (result i32)
    (if (result i32) (i32.const 1)
      (then (drop (br_if 0 (i32.const 0) (i32.const 0))) (i32.const 1))
      (else (i32.const 0)))))
(assert_return (invoke "f") (i32.const 1))
