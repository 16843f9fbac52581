;; WASI reaches a memory that is not exported.
(module hosted
  (import "wasi_snapshot_preview1" "args_sizes_get" (func $sizes (param i32 i32) (result i32)))
  (memory 1)
  (func (export "f") (result i32) (drop (call $sizes (i32.const 0) (i32.const 4))) (i32.load (i32.const 4))))
(assert_return (invoke "f") (i32.const 8))
