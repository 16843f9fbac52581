;; wasm2c 1.0.40: a function with no parameter, a local and a tail call gives C that does not compile.
(module
  (func $one (result i32) (i32.const 1))
  (func (export "f") (result i32) (local i32) (return_call $one)))
(assert_return (invoke "f") (i32.const 1))
