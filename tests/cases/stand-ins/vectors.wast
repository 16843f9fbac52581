;; A stand-in notes a vector as two numbers. Debian 12's wasm2c has no vectors, so this is a script of its own.
(module hosted
  (import "env" "vector" (func $vector (param v128 i32) (result v128 i32)))
  (func (export "f") (result v128 i32) (call $vector (v128.const i64x2 7 8) (i32.const 9))))
(assert_return (invoke "f") (v128.const i64x2 4 4) (i32.const 4))
(assert_return (effects) "call:env.vector(7,8,9) size:0")
