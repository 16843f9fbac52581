;; Branches that carry values, loops, recursion, and a stack that runs out.
(module
  (func (export "early") (param i32) (result i32)
    (block (result i32) (drop (br_if 0 (i32.const 11) (local.get 0))) (i32.const 22)))
  (func (export "switch") (param i32) (result i32)
    (block (block (block (br_table 0 1 2 1 (local.get 0)))
      (return (i32.const 100)))
      (return (i32.const 101)))
    (i32.const 102))
  (func (export "select") (param i32 i32) (result i64)
    (select (i64.const 0x100000000) (i64.const -1) (i32.lt_s (local.get 0) (local.get 1))))
  (func (export "collatz") (param $n i32) (result i32) (local $steps i32)
    (block $done
      (loop $next
        (br_if $done (i32.le_u (local.get $n) (i32.const 1)))
        (local.set $n
          (if (result i32) (i32.and (local.get $n) (i32.const 1))
            (then (i32.add (i32.mul (local.get $n) (i32.const 3)) (i32.const 1)))
            (else (i32.shr_u (local.get $n) (i32.const 1)))))
        (local.set $steps (i32.add (local.get $steps) (i32.const 1)))
        (br $next)))
    (local.get $steps))
  (func (export "unset-local") (param i32) (result i32) (local i32)
    (if (local.get 0) (then (local.set 1 (i32.const 5))))
    (local.get 1))
  (func $gcd (export "gcd") (param i32 i32) (result i32)
    (if (result i32) (local.get 1)
      (then (call $gcd (local.get 1) (i32.rem_u (local.get 0) (local.get 1))))
      (else (local.get 0))))
  (func (export "guarded") (param i32) (result i32)
    (if (local.get 0) (then (unreachable)))
    (i32.const 1))
  (func $endless (export "endless") (param i32) (result i32)
    (i32.div_u (call $endless (i32.add (local.get 0) (i32.const 1))) (local.get 0))))

(assert_return (invoke "early" (i32.const 0)) (i32.const 22))
(assert_return (invoke "early" (i32.const 1)) (i32.const 11))
(assert_return (invoke "early" (i32.const -1)) (i32.const 11))

(assert_return (invoke "switch" (i32.const 0)) (i32.const 100))
(assert_return (invoke "switch" (i32.const 1)) (i32.const 101))
(assert_return (invoke "switch" (i32.const 2)) (i32.const 102))
(assert_return (invoke "switch" (i32.const 3)) (i32.const 101))
(assert_return (invoke "switch" (i32.const -1)) (i32.const 101))

(assert_return (invoke "select" (i32.const 1) (i32.const 2)) (i64.const 0x100000000))
(assert_return (invoke "select" (i32.const 2) (i32.const 1)) (i64.const -1))
(assert_return (invoke "select" (i32.const -1) (i32.const 0)) (i64.const 0x100000000))

(assert_return (invoke "collatz" (i32.const 1)) (i32.const 0))
(assert_return (invoke "collatz" (i32.const 6)) (i32.const 8))
(assert_return (invoke "collatz" (i32.const 27)) (i32.const 111))

(assert_return (invoke "unset-local" (i32.const 1)) (i32.const 5))
(assert_return (invoke "unset-local" (i32.const 0)) (i32.const 0))

(assert_return (invoke "gcd" (i32.const 1071) (i32.const 462)) (i32.const 21))
(assert_return (invoke "gcd" (i32.const 17) (i32.const 0)) (i32.const 17))
(assert_return (invoke "gcd" (i32.const -1) (i32.const 65535)) (i32.const 65535))

(assert_return (invoke "guarded" (i32.const 0)) (i32.const 1))
(assert_trap (invoke "guarded" (i32.const 1)) "unreachable")

(assert_exhaustion (invoke "endless" (i32.const 1)) "call stack exhausted")
(assert_return (invoke "gcd" (i32.const 12) (i32.const 18)) (i32.const 6))
