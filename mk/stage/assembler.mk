# Chooses the assemblers, and finds WABT's other tools.
$(call need,wat2wasm,WAT2WASM,$(call package,wabt))

# $(call need_wabt,PROGRAM,VARIABLE): the one beside wat2wasm, unless it is named.
need_wabt = $(if $(filter undefined,$(origin $2)),$(eval $2 := $$(or $$(call beside_wat2wasm,$1),$1))) \
	$(call need,$1,$2,$(call package,wabt))
beside_wat2wasm = $(shell tool=$(wat2wasm) && tool=$${tool%/*}/$1 && [[ -x $$tool ]] && echo "$$tool")

$(call need_wabt,wasm-validate,WASM_VALIDATE)
assembler := wat2wasm
$(call use_release,wasm-tools,WASM_TOOLS_VERSION,WASM_TOOLS,bin/wasm-tools)
ifneq ($(value WASM_TOOLS),)
$(call need,wasm-tools,WASM_TOOLS,install a release with the goal 'wasm-tools' and WASM_TOOLS_VERSION=)
assembler += wasm-tools
endif

# wast2json takes many modules at once. It cannot stand in for a wrapper, or for a renamed build.
is_plain_wat2wasm := $(if $(wat2wasm.is_script),,$(filter %/wat2wasm,$(lastword $(wat2wasm.path))))
wast2json := $(if $(is_plain_wat2wasm),$(call beside_wat2wasm,wast2json))
wast2json := $(if $(wast2json),$(call quote,$(wast2json)))

# Compact imports are only an encoding, and one that few compilers know.
all_features := $(filter-out --enable-all --enable-compact-imports, \
	$(filter --enable-%,$(shell $(wat2wasm) --help)))

# A filter of results, for a script in which an invalid module was accepted.
excuse = $(bin)/result-excuse --modules $(modules) --timeout $(COMPILE_TIMEOUT) \
	--assembler $(wat2wasm) --validator $(wasm-validate) -- $(all_features)
