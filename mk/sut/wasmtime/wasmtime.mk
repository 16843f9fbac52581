# Cranelift, optimising for speed.
wasmtime.settings := strategy=1 cranelift_opt_level=1
sut.back_end := cranelift
sut.second_way := wasmtime-noopt
include home/mk/sut/wasmtime/common.inc
