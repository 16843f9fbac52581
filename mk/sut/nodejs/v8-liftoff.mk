# Liftoff, V8's baseline compiler.
v8.tier := --liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering
sut.back_end := liftoff
sut.second_way := v8
include home/mk/sut/nodejs/common.inc
