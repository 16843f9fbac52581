# Binaryen's optimiser.
$(call use_release,binaryen,BINARYEN_VERSION,WASM_OPT,bin/wasm-opt)
$(call need,wasm-opt,WASM_OPT,install the package binaryen$(comma) or a release with the goal 'binaryen' and BINARYEN_VERSION=)

sut.targets := wasm
sut.compiler := wasm-opt
include home/mk/sut/binaryen/switches.inc
wasm-opt.command := $(wasm-opt)
wasm-opt.serve := :

# npm's build is one file of JavaScript, which holds all of it. It is slow to start, so it is kept loaded.
ifeq ($(if $(wasm-opt.is_script),$(shell . home/mk/sut/binaryen/is-for-node.sh $(wasm-opt)),$(wasm-opt.is_for_node)),yes)
wasm-opt.is_for_node := yes
wasm-opt.is_script :=
$(call use_release,nodejs,NODEJS_VERSION,NODE,bin/node)
$(call need,node,NODE,this wasm-opt is built for Node: install that)
wasm-opt.command := $(node) $(wasm-opt)
wasm-opt.serve := $(bin)/wasm-opt-run --prepared $(prepared) --serve -- \
	$(node) $(adapter)/binaryen/server.mjs $(wasm-opt) "$${WASTGATE_PID:-$$PPID}"
endif

# Node's report of an abort has paths of this machine.
wasm-opt.backtrace := ^(/.*:[0-9]+$$| +at |Node[.]js v| *\^)
wasm-opt.run := $(bin)/wasm-opt-run --prepared $(prepared) --modules $(modules)
wasm-opt.passes := $(wasm-opt.serve); . $(adapter)/binaryen/passes.sh $(prepared) $(wasm-opt.command) --

sut.prepare := . $(adapter)/binaryen/prepare.sh $(wasm-opt.command)
sut.list_passes := $(wasm-opt.passes) list "$$1"
sut.run_passes := $(wasm-opt.passes) run "$$@"

define sut.compile
$(wasm-opt.serve)
mapfile -t flags <$(prepared)/flags
$(compile_each) --declines 1 --unsupported '^--closed-world' --noise '$(wasm-opt.backtrace)' -- \
	$(wasm-opt.run) --module {} -- $(wasm-opt.command) $(sut_switches) "$${flags[@]}"
endef
