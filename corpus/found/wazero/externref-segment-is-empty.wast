;; wazero v1.12.0: a passive segment of externrefs has no elements, so table.init traps.
(module (table 1 externref) (elem $nulls externref (ref.null extern))
  (func (export "init") (table.init $nulls (i32.const 0) (i32.const 0) (i32.const 1))))
(assert_return (invoke "init"))
