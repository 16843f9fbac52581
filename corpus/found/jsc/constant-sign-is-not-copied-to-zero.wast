;; JavaScriptCore 2.50.6, BBQ: a zero does not get the sign of a negative constant.
(module
  (func (export "f32") (param f32) (result f32) (f32.copysign (local.get 0) (f32.const -1)))
  (func (export "f64") (param f64) (result f64) (f64.copysign (local.get 0) (f64.const -1))))
(assert_return (invoke "f32" (f32.const 0)) (f32.const -0))
(assert_return (invoke "f64" (f64.const 0)) (f64.const -0))
