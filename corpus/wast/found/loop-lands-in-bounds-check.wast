;; synth 0.58.0, Thumb-2 image: a branch back over a bounds check falls short, here onto its `udf`.
(module
  (memory 2)
  (func (export "f") (local i32)
    (local.set 0 (i32.const 0))
    (loop
      (i32.store (local.get 0) (local.get 0))
      (local.set 0 (i32.add (local.get 0) (i32.const 4)))
      (br_if 0 (i32.lt_u (local.get 0) (i32.const 131072))))))
(assert_return (invoke "f"))
