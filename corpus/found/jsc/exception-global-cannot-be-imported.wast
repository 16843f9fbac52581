;; JavaScriptCore 2.50.6: it fetches an imported constant's value for JavaScript, which an exnref cannot have.
(module (global (export "none") exnref (ref.null exn)))
(register "first")
(module (import "first" "none" (global exnref)))
