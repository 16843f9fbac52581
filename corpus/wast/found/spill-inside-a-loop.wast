;; synth 0.89.0, Thumb-2: a value from before a loop is spilled inside it, so the next turn spills another.
(module
  (func (export "f") (param i32 i32 i32) (result i32) (local $count i32) (local $zero i32)
    (local.get 1)
    (local.set $count (i32.const 4))
    (loop (result i32)
      (drop (i32.add (local.get 2) (i32.add (block (result i32) (local.get $zero))
        (i32.add (i32.const 0) (i32.add (i32.const 0)
          (i32.add (local.get $count) (i32.add (local.get 1) (i32.const 0))))))))
      (local.get 0)
      (br_if 0 (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))
    (i32.add)))
(assert_return (invoke "f" (i32.const 0) (i32.const 0) (i32.const 0)) (i32.const 0))
