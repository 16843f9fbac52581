;; synth 0.89.0, images: local.tee takes an i64 for one word, and copies its high half over the low one.
(module (func (export "f") (result i64) (local i64) (local.tee 0 (i64.const 1))))
(assert_return (invoke "f") (i64.const 1))
