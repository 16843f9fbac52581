;; JavaScriptCore 2.50.6: its validator wants an externref for any.convert_extern, and takes no subtype of that.
(module
  (func (export "f") (result i32) (ref.is_null (any.convert_extern (ref.null noextern)))))
(assert_return (invoke "f") (i32.const 1))
