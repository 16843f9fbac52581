;; synth 0.58.0, Thumb-2: the comparison's condition reaches only the first of select's four moves.
(module
  (func (export "f") (param i32) (result i64)
    (select (i64.const 0x100000002) (i64.const 0x300000004) (i32.gt_u (local.get 0) (i32.const 1)))))
(assert_return (invoke "f" (i32.const 0)) (i64.const 0x300000004))
