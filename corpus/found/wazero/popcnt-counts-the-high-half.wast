;; wazero v1.12.0, aarch64: i32.popcnt counts all 64 bits of its register, which a signed load has filled.
(module (memory 1) (data (i32.const 0) "\80")
  (func (export "count") (result i32) (i32.popcnt (i32.load8_s (i32.const 0)))))
(assert_return (invoke "count") (i32.const 25))
