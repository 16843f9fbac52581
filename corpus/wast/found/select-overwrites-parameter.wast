;; synth 0.89.0, Thumb-2: the inner select puts its result in r0, which still holds the parameter.
(module
  (func (export "f") (param i32) (result i32)
    (select (local.get 0) (local.get 0) (select (i32.const 0) (local.get 0) (i32.const 1)))))
(assert_return (invoke "f" (i32.const 3)) (i32.const 3))
