;; synth 0.58.0, Thumb-2: an i64 shift uses both registers of its count as scratch.
(module
  (func (export "f") (param i64 i64) (result i64)
    (i64.xor (i64.shl (local.get 0) (local.get 1)) (local.get 1))))
(assert_return (invoke "f" (i64.const 1) (i64.const 68)) (i64.const 84))
