;; synth 0.89.0, Thumb-2: the value of a `br` in an `if` stays on the compiler's stack, and the other path returns its register.
(module
  (func (export "f") (param i32 i32) (result i32)
    (block (result i32) (local.get 0) (if (local.get 1) (then (br 1 (i32.const 5)))))))
(assert_return (invoke "f" (i32.const 7) (i32.const 0)) (i32.const 7))
