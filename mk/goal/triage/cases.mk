# What explain, triage and hunt share: the lanes, and the settings of the scripts in this folder.
include home/mk/stage/lanes.mk home/mk/source/answer.mk

$(call need,llvm-objdump,,$(call package,llvm))
$(call need_wabt,wasm2wat,WASM2WAT)

case_files := $(call with_filters,$(wildcard home/mk/goal/triage/*.sh home/mk/goal/explain/*.sh))
case_key := $(call key,$(answer_key) $(call tool_keys,wasm2wat llvm-objdump) $(value REDUCE_TRIALS),$(case_files))

# A lane's stamp is named for all that its verdicts depend on.
define cases.settings
wasm2wat=$(wasm2wat)
wasm_tools=$(wasm-tools)
objdump=$(llvm-objdump)
has_oracle=$(if $(oracles),yes)
lanes=($(lanes))
declare -A lane_keys=($(foreach lane,$(lanes),[$(lane)]=$(call key,$(case_key) $($(lane).stamp))))
endef
$(file >lanes/cases.sh,$(cases.settings))

version_files := $(foreach tool,$(tools),$(call version_file,$(tool)))
describe_tool = $(tool): $(file <$(call version_file,$(tool)))$(newline)
describe_lane = $(foreach tool,$($(lane).tools),$(describe_tool))$(if $($(lane).flags),flags: $($(lane).flags))

.PHONY: ready
ready: | $(lane_stamps) $(version_files)
	$(foreach lane,$(lanes),$(file >lanes/$(lane).versions,$(describe_lane)))
