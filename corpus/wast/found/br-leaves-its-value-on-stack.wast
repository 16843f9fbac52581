;; synth 0.58.0, Thumb-2: the value of a `br` stays on the compiler's stack, and hides what is below.
(module
  (func (export "f") (param i32) (result i32)
    (i32.sub (local.get 0) (block (result i32) (br 0 (i32.const 1)) (i32.const 2)))))
(assert_return (invoke "f" (i32.const 10)) (i32.const 9))
