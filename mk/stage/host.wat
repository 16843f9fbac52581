;; What tools/lib/wasm/stand-in.c does, for an oracle that can only be given WebAssembly.
(module
  (import "subject" "memory" (memory $subject 0))
  (import "spectest" "print_i64" (func $print (param i64)))
  (memory $notes 1)
  (memory $seen 0)
  (global $noted (mut i32) (i32.const 0)) ;; bytes of notes
  (global $calls (mut i32) (i32.const 0))
  (global $has_looked (mut i32) (i32.const 0))

  (func $note (export "note") (param $tag i64) (param $value i64)
    (if (i32.eq (global.get $noted) (i32.const 65536))
      (then
        (i64.store $notes (i32.const 65528)
          (i64.add (i64.mul (i64.load $notes (i32.const 65528)) (i64.const 31)) (local.get $value)))
        (return)))
    (i64.store $notes (global.get $noted) (local.get $tag))
    (i64.store $notes offset=8 (global.get $noted) (local.get $value))
    (global.set $noted (i32.add (global.get $noted) (i32.const 16))))

  (func (export "count") (result i64)
    (global.set $calls (i32.add (global.get $calls) (i32.const 1)))
    (i64.extend_i32_u (i32.shr_u (i32.mul (global.get $calls) (i32.const 2654435761)) (i32.const 29))))

  (func $size (result i64) (i64.shl (i64.extend_i32_u (memory.size $subject)) (i64.const 16)))

  (func $holds (param $address i32) (param $size i32) (result i32)
    (i64.le_u (i64.add (i64.extend_i32_u (local.get $address)) (i64.extend_i32_u (local.get $size)))
      (select (call $size) (i64.const 0) (global.get $has_looked))))

  (func $store (export "store") (param $address i32) (param $offset i32) (param $value i32)
    (if (call $holds (local.get $address) (i32.add (local.get $offset) (i32.const 4)))
      (then (i32.store $subject (i32.add (local.get $address) (local.get $offset)) (local.get $value)))))

  (func (export "random") (param $address i32) (param $size i32)
    (br_if 0 (i32.eqz (call $holds (local.get $address) (local.get $size))))
    (loop $bytes
      (br_if 1 (i32.eqz (local.get $size)))
      (local.set $size (i32.sub (local.get $size) (i32.const 1)))
      (i32.store8 $subject (i32.add (local.get $address) (local.get $size))
        (i32.add (i32.mul (local.get $size) (i32.const 167)) (i32.const 13)))
      (br $bytes)))

  (func (export "write") (param $buffers i32) (param $count i32) (param $result i32)
    (local $i i32) (local $total i32) (local $at i32) (local $end i32)
    (block $done
      (loop $each
        (br_if $done (i32.or (i32.ge_u (local.get $i) (local.get $count)) (i32.eq (local.get $i) (i32.const 64))))
        (br_if $done (i32.eqz (call $holds (local.get $buffers) (i32.const 8))))
        (local.set $at (i32.load $subject (local.get $buffers)))
        (local.set $end (i32.load $subject offset=4 (local.get $buffers)))
        (br_if $done (i32.eqz (call $holds (local.get $at) (local.get $end))))
        (local.set $total (i32.add (local.get $total) (local.get $end)))
        (local.set $end (i32.add (local.get $at) (local.get $end)))
        (loop $bytes
          (if (i32.ne (local.get $at) (local.get $end))
            (then
              (call $note (i64.const 5) (i64.load8_u $subject (local.get $at)))
              (local.set $at (i32.add (local.get $at) (i32.const 1)))
              (br $bytes))))
        (local.set $buffers (i32.add (local.get $buffers) (i32.const 8)))
        (local.set $i (i32.add (local.get $i) (i32.const 1)))
        (br $each)))
    (call $store (local.get $result) (i32.const 0) (local.get $total)))

  ;; Up to eight bytes.
  (func (export "fill") (param $address i64) (param $bytes i64) (param $count i64)
    (loop $each
      (br_if 1 (i32.or (i64.eqz (local.get $count)) (i64.ge_u (local.get $address) (call $size))))
      (i64.store8 $subject (i32.wrap_i64 (local.get $address)) (local.get $bytes))
      (local.set $bytes (i64.shr_u (local.get $bytes) (i64.const 8)))
      (local.set $address (i64.add (local.get $address) (i64.const 1)))
      (local.set $count (i64.sub (local.get $count) (i64.const 1)))
      (br $each)))

  (func $show_words (param $at i32)
    (local $now i64) (local $was i64)
    (loop $words
      (local.set $now (i64.load $subject (local.get $at)))
      (local.set $was (i64.load $seen (local.get $at)))
      (if (i64.ne (local.get $now) (local.get $was))
        (then
          (call $print (i64.extend_i32_u (local.get $at))) (call $print (local.get $now))
          (call $print (i64.const 7)) (call $print (local.get $was))
          (i64.store $seen (local.get $at) (local.get $now))))
      (br_if $words (i32.and (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 63)))))

  (func (export "look")
    (local $at i32) (local $end i32)
    (loop $notes
      (if (i32.ne (local.get $at) (global.get $noted))
        (then
          (call $print (i64.load $notes (local.get $at)))
          (local.set $at (i32.add (local.get $at) (i32.const 8)))
          (br $notes))))
    (global.set $noted (i32.const 0))
    (global.set $has_looked (i32.const 1))
    (drop (memory.grow $seen (i32.sub (memory.size $subject) (memory.size $seen))))
    (local.set $at (i32.const 0))
    (if (local.tee $end (i32.wrap_i64 (call $size)))
      (then
        ;; Most of the time goes here, so it takes 64 bytes at once.
        (loop $lines
          (v128.xor (v128.load $subject (local.get $at)) (v128.load $seen (local.get $at)))
          (v128.or (v128.xor (v128.load $subject offset=16 (local.get $at)) (v128.load $seen offset=16 (local.get $at))))
          (v128.or (v128.xor (v128.load $subject offset=32 (local.get $at)) (v128.load $seen offset=32 (local.get $at))))
          (v128.or (v128.xor (v128.load $subject offset=48 (local.get $at)) (v128.load $seen offset=48 (local.get $at))))
          (if (v128.any_true) (then (call $show_words (local.get $at))))
          (br_if $lines (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 64))) (local.get $end))))))
    (call $print (i64.const 9)) (call $print (call $size))))
