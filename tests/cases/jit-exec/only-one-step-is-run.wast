;; flags: --only 3
(module (func (export "same") (param i32) (result i32) (local.get 0)))
(invoke "same" (i32.const 1))
(invoke "same" (i32.const 2))
