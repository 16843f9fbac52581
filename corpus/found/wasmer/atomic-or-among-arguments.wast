;; Wasmer 7.4.2, Singlepass: with five parameters, an atomic `or` among a call's arguments leaves memory wrong.
(module (memory 1)
  (func $callee (param i64 i32 i32 i64) (result i64) (i64.const 0))
  (func (export "or") (param i32 i64 i64 i64 i32)
    (drop
      (call $callee (local.get 2) (local.get 0) (local.get 0)
        (i64.atomic.rmw32.or_u offset=12 (local.get 4) (local.get 3)))))
  (func (export "load") (result i32) (i32.load (i32.const 36))))
(invoke "or" (i32.const 0) (i64.const 0) (i64.const 1) (i64.const 0) (i32.const 24))
(assert_return (invoke "load") (i32.const 0))
