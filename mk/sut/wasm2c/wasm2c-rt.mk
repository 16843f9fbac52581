# WABT's wasm2c, then clang or gcc, on wasm2c's own runtime: what its users ship.
include home/mk/sut/wasm2c/common.inc home/mk/stage/driver-kit.mk
sut.targets := aarch64 x86_64
sut.variables += WASM2C_CC

ifeq ($(origin WASM2C_CC),undefined)
wasm2c.cc := clang
$(call need,clang,CLANG,$(call package,clang))
else ifneq ($(and $(filter-out $(host),$(target.cpu)),$(filter gcc gcc-%,$(value WASM2C_CC))),)
wasm2c.cc := $(target.cpu)-linux-gnu-$(value WASM2C_CC)
$(call need,$(wasm2c.cc),,$(call package,$(value WASM2C_CC)-$(subst _,-,$(target.cpu))-linux-gnu))
else
wasm2c.cc := cc
$(call need,cc,WASM2C_CC,install it)
endif
$(call need,ld.lld,LLD,$(call package,lld))
libc := $(call need_libc,$(target.cpu))

# A build tree has the runtime's source beside its headers, and an installed WABT under share.
wasm2c.runtime := $(call quote,$(shell . home/mk/sut/wasm2c/find-runtime.sh $(call quote,$(wasm2c.include))))
libc := $(if $(subst '',,$(wasm2c.runtime)),,$(call lack,cannot find wasm-rt-impl.c: set WASM2C_INCLUDE= to its folder))

sut.validates := yes
sut.compiler := wasm2c
sut.keeps_loaded := wasm2c
sut.finish_tools := $(wasm2c.cc) ld.lld
sut.finish_inputs := $(wasm2c.headers) $(wasm2c.runtime)/wasm-rt* $(c_driver_inputs)
sut.prepare := . $(adapter)/wasm2c/build-runtime.sh $(target.cpu) $(wasm2c) $(call quote,$(wasm2c.include)) \
	$(wasm2c.runtime) $($(wasm2c.cc)) $(ld.lld)
sut.compile := $(wasm2c.translate)
sut.finish := . $(adapter)/wasm2c/libraries.sh $(prepared) $($(wasm2c.cc)) $(ld.lld) $(sut_switches)
sut.driver := $(prepared)/driver $(prepared) ../$(lane).finished
sut.passes := f32 f64 v128 funcref externref exnref
