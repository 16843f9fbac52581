;; synth 0.89.0, Thumb-2: a constant that is used twice is kept in r0, which still holds the first parameter.
;; With SYNTH_CONST_CSE=0 it is right.
(module
  (func $p34f5 (export "p34f5") (param $p0 i64) (param $p1 i64) (param $p2 i32) (param $p6 i32) (result i64)
    (drop
      (i32.add (i32.add (i32.const 32) (local.get $p2)) (i32.add (i32.const 32) (local.get $p6))))
    (local.get $p0)))
(assert_return (invoke "p34f5" (i64.const 0) (i64.const 0) (i32.const 0) (i32.const 0)) (i64.const 0))
