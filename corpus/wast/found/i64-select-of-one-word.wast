;; synth 0.58.0, Thumb-2 image: a select of two i64s chooses between the halves of the second.
(module
  (func (export "f") (param i32 i32 i32) (result i64)
    (select (i64.extend_i32_u (local.get 0)) (i64.extend_i32_u (local.get 1)) (local.get 2))))
(assert_return (invoke "f" (i32.const 10) (i32.const 20) (i32.const 1)) (i64.const 10))
