;; wasm-opt 132 at level 3: a local that is set from the results of an `if` with parameters is read as 0.
;; switches for wasm-opt: -O3
(module (memory 1)
  (func (export "run") (param $condition i32) (param $value i32) (result i32) (local $kept i32)
    (i32.const 0) (local.get $value) (i32.const 0)
    (if (param i32 i32) (result i32 i32) (local.get $condition)
      (then (drop) (local.set $kept) (i32.const 0) (local.get $kept)))
    (local.set $kept)
    (i32.store)
    (local.get $kept)))
(assert_return (invoke "run" (i32.const 1) (i32.const 1)) (i32.const 1))
