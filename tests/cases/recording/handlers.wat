;; Exceptions cross its imports in both directions.
(module
  (import "env" "call" (func $call (param i32)))
  (tag $oops (param i32))
  (func (export "throw") (param i32) (throw $oops (local.get 0)))
  (func (export "catch") (param i32) (result i32)
    try (result i32) (call $call (local.get 0)) (i32.const 0) catch $oops catch_all (i32.const -1) end))
