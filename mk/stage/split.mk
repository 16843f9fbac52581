# The first stage, which all lanes share: script -> directives, module binaries and a plan.
define split.settings
COMPILE_TIMEOUT=$(COMPILE_TIMEOUT)
wat2wasm=$(wat2wasm)
wast2json=$(wast2json)
wasm_tools=$(wasm-tools)
skips_invalid=$(if $(any_lane_validates),,yes)
all_features='$(all_features)'
endef

split_key := $(call stage_key,split,$(call tool_keys,$(assembler) wasm-validate),$(wast2json))
split_stamp := modules/.done-$(split_key)

script_stamps += $(split_stamp)
$(file >lanes/loaded,$(if $(wasm-tools),$(call binaries,wasm-tools),$(call binaries,wat2wasm) $(wast2json)))
$(file >lanes/stages,split scripts/%/$(split_stamp))
