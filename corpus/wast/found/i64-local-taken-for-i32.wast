;; synth 0.58.0, Thumb-2: a local's width is guessed from what is stored in it. One that is set from
;; a parameter or a select gets 32 bits. So does one that is never set, on RV32 too.
(module
  (func (export "copied") (param i64) (result i64) (local i64)
    (local.set 1 (local.get 0))
    (i64.add (local.get 1) (i64.const 1))))
(assert_return (invoke "copied" (i64.const 0x500000002)) (i64.const 0x500000003))
(module
  (func (export "unset") (result i64) (local i64) (local.get 0)))
(assert_return (invoke "unset") (i64.const 0))
