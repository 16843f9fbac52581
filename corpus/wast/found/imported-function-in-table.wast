;; wasm2c 1.0.32: an element segment gives an imported function the address of the field that holds
;; its instance, in the place of the instance.
(module
  (global i32 (i32.const 7))
  (func (export "has-its-global") (result i32) (i32.eq (global.get 0) (i32.const 7))))
(register "provider")
(module
  (import "provider" "has-its-global" (func $imported (result i32)))
  (table funcref (elem $imported))
  (func (export "call") (result i32) (call_indirect (result i32) (i32.const 0))))
(assert_return (invoke "call") (i32.const 1))
