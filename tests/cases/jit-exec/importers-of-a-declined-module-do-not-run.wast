;; declines: -
(module (func (export "a")))
(register "first")
(invoke "a")
(module (import "first" "a" (func)) (func (export "b")))
(invoke "b")
(module (func (export "c")))
(invoke "c")
