;; wasm2c 1.0.40: the C initialises a constant from the imported tag, which is no constant.
(module $first (tag (export "tag")))
(register "first" $first)
(module (import "first" "tag" (tag $tag)) (export "tag" (tag $tag)))
