;; synth 0.58.0, Thumb-2: `return`, and a branch out of the function, move only the low half to r0.
(module
  (func (export "f") (param i32) (result i64)
    (if (local.get 0) (then (return (i64.const 0x500000002))))
    (i64.const 0)))
(assert_return (invoke "f" (i32.const 1)) (i64.const 0x500000002))
