;; synth 0.58.0, Thumb-2: i64.clz, ctz and popcnt zero the high register of their operand.
(module
  (func (export "f") (param i64) (result i64)
    (i64.add (i64.clz (local.get 0)) (local.get 0))))
(assert_return (invoke "f" (i64.const 0x100000000)) (i64.const 0x10000001f))
