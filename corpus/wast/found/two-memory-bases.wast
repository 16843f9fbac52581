;; synth 0.58.0, Thumb-2 image: its two code generators put memory at addresses 256 bytes apart.
(module
  (memory 1)
  (data (i32.const 0) "\2a")
  (func (export "f") (param i64) (result i32) (i32.load (i32.wrap_i64 (local.get 0)))))
(assert_return (invoke "f" (i64.const 0)) (i32.const 42))
