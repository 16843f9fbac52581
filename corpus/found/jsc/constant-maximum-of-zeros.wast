;; JavaScriptCore 2.50.6, BBQ: the maximum of the constants -0 and +0 is -0.
(module (func (export "max") (result f64) (f64.max (f64.const -0) (f64.const 0))))
(assert_return (invoke "max") (f64.const 0))
