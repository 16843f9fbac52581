;; JavaScriptCore 2.50.6, BBQ: a shift of two constants does not take its count modulo the width.
(module (func (export "shift") (result i32) (i32.shr_u (i32.const 1) (i32.const 32))))
(assert_return (invoke "shift") (i32.const 1))
