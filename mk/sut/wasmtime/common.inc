# wasmtime, through its C library. An adapter sets `wasmtime.settings` and `sut.back_end` first.
wasmtime.cpu := $(target.cpu)
sut.targets := aarch64 x86_64
ifneq ($(filter $(target),$(sut.targets)),)
include home/mk/sut/wasmtime/library.inc
endif
include home/mk/sut/wasmtime/switches.inc

sut.engine := wasmtime
sut.compiler := $(wasmtime.tool)
sut.prepare := $(wasmtime.build)
sut.driver := $(prepared)/driver $(wasmtime.settings) $(if $(sut_flags),-- $(sut_flags)) $(sut_switches)
sut.passes := f32 f64 externref
sut.symbol := echo "wasm[0]::function[$$3]"
