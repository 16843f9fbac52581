# Cranelift without its optimiser, which hides some bugs of the back end.
wasmtime.settings := strategy=1 cranelift_opt_level=0
sut.back_end := cranelift-noopt
sut.second_way := wasmtime
include home/mk/sut/wasmtime/common.inc
