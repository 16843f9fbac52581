;; synth 0.58.0, Thumb-2: call_indirect moves its index to r4, which may hold an argument.
(module
  (table funcref (elem $first))
  (func $first (param i32 i32 i32 i32) (result i32) (local.get 0))
  (func (export "f") (param i32 i32 i32 i32) (result i32)
    (call_indirect (param i32 i32 i32 i32) (result i32)
      (local.get 3) (local.get 2) (local.get 1) (local.get 0) (i32.const 0))))
(assert_return (invoke "f" (i32.const 1) (i32.const 2) (i32.const 3) (i32.const 4)) (i32.const 4))
