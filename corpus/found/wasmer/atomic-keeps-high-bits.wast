;; Wasmer 7.4.2, Singlepass: a narrow atomic add gives the high bits of its operand with the old value.
(module (memory 1)
  (func (export "add") (result i32) (i32.atomic.rmw8.add_u (i32.const 0) (i32.const -1))))
(assert_return (invoke "add") (i32.const 0))
