;; wasm2c 1.0.40: the C calls exnref_table_get, which nothing defines.
(module (table 1 exnref)
  (func (export "f") (result i32) (ref.is_null (table.get 0 (i32.const 0)))))
(assert_return (invoke "f") (i32.const 1))
