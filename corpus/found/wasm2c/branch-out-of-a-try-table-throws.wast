;; wasm2c 1.0.40: a branch to a try_table's own label lands in its handlers.
(module (tag $tag (param i32))
  (func (export "f") (result i32)
    (try_table $try (result i32) (catch $tag 0) (br $try (i32.const 7)))))
(assert_return (invoke "f") (i32.const 7))
