;; Modules that share functions, a memory, a table and globals, with each other and with spectest.
(module $bank
  (memory (export "memory") 1)
  (table (export "table") 2 funcref)
  (global $balance (export "balance") (mut i64) (i64.const 100))
  (global (export "offset") i32 (i32.const 8))
  (func (export "pay") (param i64) (result i64)
    (global.set $balance (i64.add (global.get $balance) (local.get 0)))
    (global.get $balance))
  (func (export "peek") (param i32) (result i32) (i32.load8_u (local.get 0)))
  (func (export "dispatch") (param i32) (result i32) (call_indirect (result i32) (local.get 0)))
  (func (export "refuse") (unreachable)))
(register "bank" $bank)

(module $client
  (import "bank" "pay" (func $pay (param i64) (result i64)))
  (import "bank" "refuse" (func $refuse))
  (import "bank" "memory" (memory 1))
  (import "bank" "table" (table 2 funcref))
  (import "bank" "balance" (global $balance (mut i64)))
  (import "bank" "offset" (global $offset i32))
  (import "spectest" "print_i32" (func $print (param i32)))
  (import "spectest" "global_i32" (global $host i32))
  (data (global.get $offset) "\2a")
  (elem (i32.const 1) $host-number)
  (func $host-number (result i32) (call $print (i32.const 1)) (global.get $host))
  (func $open-account (drop (call $pay (i64.const 5))))
  (start $open-account)
  (func (export "pay-twice") (param i64) (result i64)
    (drop (call $pay (local.get 0)))
    (call $pay (local.get 0)))
  (func (export "empty") (global.set $balance (i64.const 0)))
  (func (export "ask") (call $refuse)))

(assert_return (get $bank "balance") (i64.const 105))
(assert_return (get $bank "offset") (i32.const 8))
(assert_return (invoke $client "pay-twice" (i64.const 0x100000000)) (i64.const 0x200000069))
(assert_return (get $bank "balance") (i64.const 0x200000069))
(invoke $client "empty")
(assert_return (invoke $bank "pay" (i64.const 1)) (i64.const 1))
(assert_return (invoke $bank "peek" (i32.const 8)) (i32.const 42))
(assert_return (invoke $bank "dispatch" (i32.const 1)) (i32.const 666))
(assert_trap (invoke $bank "dispatch" (i32.const 0)) "uninitialized element")
(assert_trap (invoke $client "ask") "unreachable")

;; What a module wrote before its start function trapped stays written.
(assert_trap
  (module
    (import "bank" "memory" (memory 1))
    (data (i32.const 9) "\07")
    (func $fail (unreachable))
    (start $fail))
  "unreachable")
(assert_return (invoke $bank "peek" (i32.const 9)) (i32.const 7))

(assert_unlinkable (module (import "bank" "loan" (func))) "unknown import")

(module
  (import "spectest" "memory" (memory 1 2))
  (func (export "grow") (result i32) (memory.grow (i32.const 1))))
(assert_return (invoke "grow") (i32.const 1))
(assert_return (invoke "grow") (i32.const -1))
