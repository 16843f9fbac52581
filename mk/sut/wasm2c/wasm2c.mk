# WABT's wasm2c, then clang. The embedder stands in for wasm2c's runtime.
include home/mk/sut/wasm2c/common.inc
$(call need,clang,CLANG,$(call package,clang))

# The first two after -O2 are what wasm2c's README asks for. The runner has no errno, threads or
# libgcc, and its stack has a guard, so a 32-bit build need not give up after the usual 500 calls.
wasm2c.cflags := $(target.cflags) -O2 -fno-optimize-sibling-calls -frounding-math -fno-math-errno \
	-D_Thread_local= -DWASM_RT_MAX_CALL_STACK_DEPTH=100000 -I$(prepared)/include -I$(adapter)/wasm2c \
	$(if $(filter aarch64,$(target)),-mno-outline-atomics)

sut.targets := aarch64 x86_64 thumb2 thumb2-m4f thumb2-m7 rv32
sut.validates := yes
sut.compiler := wasm2c
sut.finish_tools := clang
sut.keeps_loaded := wasm2c clang
sut.finish_inputs := $(wasm2c.headers)
sut.symbol := . $(adapter)/wasm2c/symbol.sh "$$@"
sut.embedder := wasm2c/embed.c wasm2c/runtime.c
sut.embedder_flags := -D_Thread_local= -isystem $(prepared)/include

define sut.prepare
. $(adapter)/wasm2c/probe.sh $(call quote,$(wasm2c.include)) $(wasm2c) $(clang) $(wasm2c.cflags)
echo $(wasm2c.cflags) -w -fno-caret-diagnostics >flags
echo -cc1 "$$($(call cc1_flags,$(wasm2c.cflags) -w))" -x c >batch-flags
endef

sut.compile := $(wasm2c.translate)
sut.finish := . $(adapter)/wasm2c/finish.sh $(prepared) $(clang) $(sut_switches)
