;; declines: 0
(module (func (export "a") (unreachable)) (func (export "b") (result i32) (i32.const 4)))
(invoke "a")
(invoke "b")
