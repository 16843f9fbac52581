# Winch, wasmtime's baseline compiler.
wasmtime.settings := strategy=2
sut.back_end := winch
sut.second_way := wasmtime
include home/mk/sut/wasmtime/common.inc
