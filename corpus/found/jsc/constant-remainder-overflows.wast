;; JavaScriptCore 2.50.6, BBQ: every division of the least constant by -1 traps, as only div_s should.
(module
  (func (export "div_u") (result i32) (i32.div_u (i32.const 0x80000000) (i32.const -1)))
  (func (export "rem_s") (result i64) (i64.rem_s (i64.const 0x8000000000000000) (i64.const -1))))
(assert_return (invoke "div_u") (i32.const 0))
(assert_return (invoke "rem_s") (i64.const 0))
