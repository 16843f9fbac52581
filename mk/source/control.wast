;; The negative control. Bit 0 of its last result is flipped on its way to the comparison, so the
;; first assertion must pass and the second must fail.
(module (func (export "same") (param i32) (result i32) (local.get 0)))
(assert_return (invoke "same" (i32.const 20260)) (i32.const 20260))
(assert_return (invoke "same" (i32.const 41414)) (i32.const 41414))

;; A lane that takes these shows that its traps arrive, and whether it names their kinds.
(module (func (export "stop") (param i32) (result i32) (unreachable)))
(assert_trap (invoke "stop" (i32.const 0)) "unreachable")
(module (func (export "invert") (param i32) (result i32) (i32.div_u (i32.const 1) (local.get 0))))
(assert_trap (invoke "invert" (i32.const 0)) "integer divide by zero")
