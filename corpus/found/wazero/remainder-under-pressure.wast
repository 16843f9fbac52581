;; wazero v1.12.0, aarch64: with many values live across loops, the remainder of 1 and 1 is 1.
(module
  (func (export "part") (param $p0 i32) (param $p1 i32) (param $p2 i32) (param $p3 i32) (param $p4 i32) (param $p5 i32) (param $p6 i32) (param $p7 i32) (param $p8 i32) (param $p9 i32) (param $p10 i32) (result i64)
    (local $l11 i32)
    (local $l12 i64)
    (local.set $l11 (i32.const 1))
    (loop $L0 (result i64)
      (loop $L1 (br_if $L1 (i32.const 0)))
      (i64.rem_u
        (loop $L2 (result i64)
          (loop $L3 (br_if $L3 (i32.const 0)))
          (block $B4
            (loop $L5
              (local.set $l12
                (i64.add
                  (loop $L6 (result i64) (local.get $l12) (br_if $L6 (i32.const 0)))
                  (i64.const 0)))
              (drop
                (block $B7 (result i32)
                  (drop (local.get $p1))
                  (loop $L8
                    (local.get $p0)
                    (i32.const 0)
                    (drop (local.get $p2))
                    (local.set $p0)
                    (local.set $p2)
                    (br_if $L8 (i32.const 0)))
                  (drop (br_if $B7 (i32.const 0) (local.get $p9)))
                  (block $B9
                    (br_if $B9
                      (i32.add
                        (block $B10 (result i32 i32)
                          (local.set $p0 (local.get $p10))
                          (br_if $B10 (local.get $p8) (i32.const 0) (local.get $p7))
                          (drop)
                          (local.get $p6)))))
                  (i32.const 0)
                  (local.set $p1 (local.get $p5))))
              (br_table $B4 $L5 (local.get $p4))))
          (i64.const 1)
          (br_if $L2 (local.get $p3)))
        (i64.const 1))
      (br_if $L0 (local.tee $l11 (i32.sub (local.get $l11) (i32.const 1)))))))
(assert_return (invoke "part" (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0)) (i64.const 0))
