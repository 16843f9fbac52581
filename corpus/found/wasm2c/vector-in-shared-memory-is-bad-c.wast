;; wasm2c 1.0.40: the C calls v128_load_shared_default32, which nothing defines.
(module (memory 1 1 shared)
  (func (export "f") (result v128) (v128.load (i32.const 0))))
(assert_return (invoke "f") (v128.const i64x2 0 0))
