;; Wasmer 7.4.2, Singlepass: a function of another module gets an integer argument in the place of a float.
(module $callee
  (func (export "second") (param f32 f32 i64 i32 f32 f32 f32 f32) (result i32) (i32.reinterpret_f32 (local.get 1))))
(register "callee" $callee)
(module
  (import "callee" "second" (func $second (param f32 f32 i64 i32 f32 f32 f32 f32) (result i32)))
  (func (export "call") (result i32)
    (call $second (f32.const 0) (f32.const 0) (i64.const 0) (i32.const 1) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0))))
(assert_return (invoke "call") (i32.const 0))
