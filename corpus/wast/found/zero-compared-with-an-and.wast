;; wazero v1.12.0: a comparison of 0 with an `and` takes the flags of the `and`, whichever side the 0 is on.
(module
  (func (export "f") (result i64)
    (if (result i64) (i64.gt_s (i64.const 0) (i64.and (i64.const 1) (i64.const 1)))
      (then (i64.const 1))
      (else (i64.const 0)))))
(assert_return (invoke "f") (i64.const 0))
