;; synth 0.58.0, aarch64: the size of the frame overflows the 12 bits of `sub sp, sp, #N`.
;; The module is (func (export "f") (result i32) (local i32 ... 1,100 times) (local.get 1099)).
(module binary "\00asm\01\00\00\00"
  "\01\05\01\60\00\01\7f" "\03\02\01\00" "\07\05\01\01f\00\00"
  "\0a\0a\01\08" "\01\cc\08\7f" "\20\cb\08\0b")
(assert_return (invoke "f") (i32.const 0))
