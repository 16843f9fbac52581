;; Modules as bytes and as quoted text, odd names, and modules that must be refused.
(module $bytes binary
  "\00asm" "\01\00\00\00"
  "\01\05\01\60\00\01\7f" "\03\02\01\00" "\07\05\01\01n\00\00" "\0a\06\01\04\00\41\2a\0b")
(module $quoted quote "(func (export \"n\") (result i32)" " (i32.const 0x2_b))")
(assert_return (invoke $bytes "n") (i32.const 42))
(assert_return (invoke $quoted "n") (i32.const 43))

(module
  (func (export "") (result i32) (i32.const 1))
  (func (export "memcpy") (result i32) (i32.const 2))
  (func (export "two words") (result i32) (i32.const 3))
  (func (export "\u{e9}\00") (result i32) (i32.const 4))
  (func (export "_0x5F_") (export "Z5F") (result i32) (i32.const 5)))
(assert_return (invoke "") (i32.const 1))
(assert_return (invoke "memcpy") (i32.const 2))
(assert_return (invoke "two words") (i32.const 3))
(assert_return (invoke "\c3\a9\00") (i32.const 4))
(assert_return (invoke "_0x5F_") (i32.const 5))
(assert_return (invoke "Z5F") (i32.const 5))

(assert_invalid (module (func (result i32) (i64.const 0))) "type mismatch")
(assert_invalid (module (func (br 1))) "unknown label")
(assert_invalid (module (func (drop (i32.load (i32.const 0))))) "unknown memory")
(assert_invalid (module (global i32 (i32.const 0)) (func (global.set 0 (i32.const 1)))) "immutable global")
(assert_malformed (module binary "\00asm" "\02\00\00\00") "unknown binary version")
(assert_malformed (module quote "(func (i32.const))") "unexpected token")
