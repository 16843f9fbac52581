;; synth 0.89.0, RV32: where both arms of an `if` compute an i64, the second arm's high half gets its low half.
(module (func (export "pick") (result i64)
  (if (result i64) (i32.const 0)
    (then (i64.shl (i64.const 0) (i64.const 0)))
    (else (i64.or (i64.const 0) (i64.const 1))))))
(assert_return (invoke "pick") (i64.const 1))
