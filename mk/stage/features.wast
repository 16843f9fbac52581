;; An oracle is believed on a feature only if it passes every assertion on the exports that bear the
;; feature's name, alone or before a colon. Each was chosen at an edge where engines go wrong.

(module (memory 1) (data (i32.const 65534) "\80\ff") (table funcref (elem $quotient))
  (func $quotient (param i64) (result i64) (i64.div_s (i64.const -7) (local.get 0)))
  (func (export "core") (param i64) (result i64) (call_indirect (param i64) (result i64) (local.get 0) (i32.const 0)))
  (func (export "core:load") (param i32) (result i32) (i32.load16_s (local.get 0)))
  (func (export "core:float") (param f64) (result f64) (f64.nearest (local.get 0))))
(assert_return (invoke "core" (i64.const 2)) (i64.const -3))
(assert_trap (invoke "core" (i64.const 0)) "integer divide by zero")
(assert_return (invoke "core:load" (i32.const 65534)) (i32.const -128))
(assert_trap (invoke "core:load" (i32.const 65535)) "out of bounds memory access")
(assert_return (invoke "core:float" (f64.const -0.5)) (f64.const -0))

(module (func (export "sign-extension") (param i64) (result i64)
  (i64.add (i64.extend8_s (local.get 0)) (i64.extend32_s (local.get 0)))))
(assert_return (invoke "sign-extension" (i64.const 0x1_8000_0080)) (i64.const -0x8000_0000))

(module (func (export "saturating-float-to-int") (param f64) (result i64) (i64.trunc_sat_f64_u (local.get 0))))
(assert_return (invoke "saturating-float-to-int" (f64.const 0x1p64)) (i64.const -1))
(assert_return (invoke "saturating-float-to-int" (f64.const -1.5)) (i64.const 0))
(assert_return (invoke "saturating-float-to-int" (f64.const nan)) (i64.const 0))

(module (func (export "multi-value") (param i32) (result i32 i64)
  (i32.const 7) (block (param i32) (result i32 i64) (i64.const 1) (br_if 0 (local.get 0)) (drop) (i64.const 2))))
(assert_return (invoke "multi-value" (i32.const 1)) (i32.const 7) (i64.const 1))
(assert_return (invoke "multi-value" (i32.const 0)) (i32.const 7) (i64.const 2))

(module (memory 1) (data "\01\02\03\04")
  (func (export "bulk-memory") (param $size i32) (result i32)
    (memory.init 0 (i32.const 0) (i32.const 0) (i32.const 4))
    (memory.copy (i32.const 1) (i32.const 0) (local.get $size))
    (i32.load (i32.const 0))))
(assert_return (invoke "bulk-memory" (i32.const 3)) (i32.const 0x03020101))
(assert_trap (invoke "bulk-memory" (i32.const -1)) "out of bounds memory access")

(module (table 0 funcref) (table $t 1 3 funcref)
  (func (export "reference-types") (param i32) (result i32)
    (i32.add (table.grow $t (ref.null func) (local.get 0)) (ref.is_null (table.get $t (i32.const 0))))))
(assert_return (invoke "reference-types" (i32.const -1)) (i32.const 0))
(assert_return (invoke "reference-types" (i32.const 2)) (i32.const 2))

(module (func (export "simd") (param v128) (result v128) (i16x8.q15mulr_sat_s (local.get 0) (local.get 0))))
(assert_return (invoke "simd" (v128.const i16x8 -32768 16384 0 1 -1 181 182 32767))
  (v128.const i16x8 32767 8192 0 0 0 1 1 32766))

;; WABT 1.0.40 takes lanes of 16 bits here.
(module (func (export "relaxed-simd") (param v128) (result v128)
  (i32x4.relaxed_dot_i8x16_i7x16_add_s (local.get 0) (local.get 0) (local.get 0))))
(assert_return (invoke "relaxed-simd" (v128.const i32x4 0x01010101 0x02020202 0 0x7f))
  (v128.const i32x4 0x01010105 0x02020212 0 0x3f80))

(module (global (export "extended-const") i64 (i64.sub (i64.mul (i64.const 6) (i64.const 7)) (i64.const 43))))
(assert_return (get "extended-const") (i64.const -1))

;; WABT 1.0.32 jumps astray in a tail call to a later function, after an import.
(module (import "spectest" "print" (func))
  (func (export "tail-call") (param i32) (result i32) (return_call $down (local.get 0) (i32.const 0)))
  (func $down (param $left i32) (param $sum i32) (result i32)
    (if (i32.eqz (local.get $left)) (then (return (local.get $sum))))
    (return_call $down (i32.sub (local.get $left) (i32.const 1)) (i32.add (local.get $sum) (i32.const 2)))))
(assert_return (invoke "tail-call" (i32.const 5000)) (i32.const 10000))

(module (memory $from 1) (memory $to 2) (data (memory $from) (i32.const 0) "\2a")
  (func (export "multi-memory") (result i32)
    (memory.copy $to $from (i32.const 0x10000) (i32.const 0) (i32.const 1))
    (i32.add (i32.load8_u $to (i32.const 0x10000)) (memory.size $to))))
(assert_return (invoke "multi-memory") (i32.const 44))

(module (memory i64 1 3)
  (func (export "memory64") (param i64) (result i32) (i32.load offset=16 (local.get 0)))
  (func (export "memory64:grow") (param i64) (result i64) (memory.grow (local.get 0)))
  (func (export "memory64:fill") (param i64) (memory.fill (i64.const 0) (i32.const 0) (local.get 0))))
(assert_return (invoke "memory64" (i64.const 0)) (i32.const 0))
(assert_trap (invoke "memory64" (i64.const 0x1_0000_0000)) "out of bounds memory access")
(assert_trap (invoke "memory64" (i64.const -16)) "out of bounds memory access")
(assert_return (invoke "memory64:grow" (i64.const 0x1_0000_0000)) (i64.const -1))
(assert_trap (invoke "memory64:fill" (i64.const 0x1_0000_0000)) "out of bounds memory access")

;; WABT 1.0.32 cuts an offset to 32 bits, in text too. This is (i32.load offset=0x1_0000_0000 (local.get 0)).
(module binary "\00asm\01\00\00\00" "\01\06\01\60\01\7e\01\7f" "\03\02\01\00" "\05\03\01\04\01"
  "\07\10\01\0cwide-offsets\00\00" "\0a\0d\01\0b\00\20\00\28\02\80\80\80\80\10\0b")
(assert_trap (invoke "wide-offsets" (i64.const 0)) "out of bounds memory access")

;; WABT 1.0.40 cuts these operands to 32 bits.
(module (table i64 2 5 funcref)
  (func (export "table64") (param i64) (result i32) (ref.is_null (table.get 0 (local.get 0))))
  (func (export "table64:grow") (param i64) (result i64) (table.grow 0 (ref.null func) (local.get 0)))
  (func (export "table64:fill") (param i64) (table.fill 0 (i64.const 0) (ref.null func) (local.get 0))))
(assert_return (invoke "table64" (i64.const 1)) (i32.const 1))
(assert_trap (invoke "table64" (i64.const 0x1_0000_0000)) "out of bounds table access")
(assert_return (invoke "table64:grow" (i64.const 4)) (i64.const -1))
(assert_return (invoke "table64:grow" (i64.const 0x1_0000_0000)) (i64.const -1))
(assert_trap (invoke "table64:fill" (i64.const 0x1_0000_0000)) "out of bounds table access")

(module (type $f (func (result i32))) (elem declare func $nine) (func $nine (type $f) (i32.const 9))
  (func (export "function-references") (param i32) (result i32)
    (block $null
      (return (call_ref $f (br_on_null $null
        (if (result (ref null $f)) (local.get 0) (then (ref.func $nine)) (else (ref.null $f)))))))
    (i32.const -1)))
(assert_return (invoke "function-references" (i32.const 1)) (i32.const 9))
(assert_return (invoke "function-references" (i32.const 0)) (i32.const -1))

(module (type $bytes (array i8))
  (func (export "gc") (param i32) (result i32)
    (i32.add (array.get_s $bytes (array.new $bytes (i32.const 0xff) (i32.const 1)) (local.get 0))
      (i31.get_s (ref.i31 (i32.const 0x7fff_ffff))))))
(assert_return (invoke "gc" (i32.const 0)) (i32.const -2))
(assert_trap (invoke "gc" (i32.const 1)) "out of bounds array access")

(module (tag $oops) (func (export "exceptions") (throw $oops)))
(assert_exception (invoke "exceptions"))

(module (tag $other (param i32)) (tag $oops (param i32))
  (func (export "try-table") (result i32)
    (block $caught (result i32)
      (block $wrong (result i32)
        (try_table (catch $other $wrong) (catch $oops $caught) (throw $oops (i32.const 5)))
        (i32.const 0))
      (drop) (i32.const -1))))
(assert_return (invoke "try-table") (i32.const 5))

(module (tag $other (param i32)) (tag $oops (param i32))
  (func (export "legacy-try") (result i32)
    try (result i32)
      try (throw $oops (i32.const 5)) catch_all (rethrow 0) end
      (i32.const 0)
    catch $other (drop) (i32.const -1)
    catch $oops
    end))
(assert_return (invoke "legacy-try") (i32.const 5))

(module (memory 1 1 shared)
  (func (export "threads") (param $at i32) (result i32)
    (drop (i32.atomic.rmw16.cmpxchg_u (local.get $at) (i32.const 0x10000) (i32.const 0x12345)))
    (i32.atomic.load (i32.const 0))))
(assert_return (invoke "threads" (i32.const 2)) (i32.const 0x2345_0000))
(assert_trap (invoke "threads" (i32.const 1)) "unaligned atomic")

(module (func (export "wide-arithmetic") (param i64) (result i64)
  (i64.xor (i64.add128 (i64.mul_wide_s (local.get 0) (i64.const 2)) (i64.const 3) (i64.const 4)))))
(assert_return (invoke "wide-arithmetic" (i64.const -1)) (i64.const 5))

(module (memory 3 (pagesize 1))
  (func (export "custom-page-sizes") (param i32) (result i32) (i32.add (i32.load8_u (local.get 0)) (memory.size))))
(assert_return (invoke "custom-page-sizes" (i32.const 2)) (i32.const 3))
(assert_trap (invoke "custom-page-sizes" (i32.const 3)) "out of bounds memory access")
