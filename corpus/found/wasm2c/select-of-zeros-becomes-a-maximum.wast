;; clang 14 for aarch64 turns this select into fmaxnm, which gives +0 for +0 and -0.
(module
  (func (export "pick") (param f32) (result f32)
    (select (local.get 0) (f32.const -0) (f32.lt (f32.const 0) (local.get 0)))))
(assert_return (invoke "pick" (f32.const 0)) (f32.const -0))
