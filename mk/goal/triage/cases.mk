# What explain, triage and hunt share: the lanes, and the settings of the scripts in this folder.
tries_switches := yes
include home/mk/stage/lanes.mk home/mk/source/answer.mk

$(call need,llvm-objdump,,$(call package,llvm))
$(call need_wabt,wasm2wat,WASM2WAT)

case_files := $(call with_filters,$(wildcard home/mk/goal/triage/*.sh home/mk/goal/explain/*.sh))
case_key := $(call key,$(answer_key) $(call tool_keys,wasm2wat llvm-objdump) $(value REDUCE_TRIALS),$(case_files))

# Reads a pair's adapter again, and then those that may be other tiers of its engine.
define describe_pair
include home/mk/stage/adapter.mk
own := $(lane)
$(own).sut := $(graded)
$(own).target := $(target)
$(own).installer := $(notdir $(patsubst %/install.sh,%,$(wildcard $(dir $(adapter_file))install.sh)))
$(own).record := $(lane)$(tab)$(target.title)$(tab)$(if $(sut.driver),engine,compiler)
# A pass that runs first may hide an optimiser's bug, but cures none.
$(own).cures := $(if $(filter wasm,$(target)),/dev/null,lanes/$(lane).switches)
$(own).tiers := $(filter $(adapter_names),$(sut.second_way))
siblings := $(if $(and $(sut.driver),$(filter home/%,$(adapter_file))),$(filter-out $(sut),$(call names_in,$(dir $(adapter_file))*.mk)))
$(foreach graded,$(siblings),$(eval include home/mk/stage/adapter.mk)$(if \
	$(filter $(sut.engine),$(engine_of.$(own))),$(eval $(own).tiers := $(sort $($(own).tiers) $(graded)))))
endef
$(foreach pair,$(pairs),$(foreach graded,$(firstword $(subst /, ,$(pair))),$(foreach target,$(notdir $(pair)), \
	$(eval $(value describe_pair)))))
$(file >lanes/described,$(subst $(newline) ,$(newline),$(foreach lane,$(lanes),$($(lane).record)$(newline))))
by_lane = $(foreach lane,$(lanes),[$(lane)]='$($(lane).$1)')

# A lane's stamp is named for all that its verdicts depend on.
define cases.settings
wasm2wat=$(wasm2wat)
wasm_tools=$(wasm-tools)
objdump=$(llvm-objdump)
has_oracle=$(if $(oracles),yes)
lanes=($(lanes))
declare -A lane_keys=($(foreach lane,$(lanes),[$(lane)]=$(call key,$(case_key) $($(lane).stamp))))
declare -A engines=($(foreach lane,$(lanes),[$(lane)]=$(engine_of.$(lane))))
declare -A suts=($(call by_lane,sut)) targets=($(call by_lane,target)) tiers=($(call by_lane,tiers))
declare -A installers=($(call by_lane,installer)) cures_to_try=($(call by_lane,cures))
endef
$(file >lanes/cases.sh,$(cases.settings))

version_files := $(foreach tool,$(tools),$(call version_file,$(tool)))
describe_tool = $(tool): $(file <$(call version_file,$(tool)))$(newline)
describe_lane = $(foreach tool,$($(lane).tools),$(describe_tool))$(if $($(lane).flags),flags: $($(lane).flags))

.PHONY: ready lanes-ready
lanes-ready: | $(lane_stamps)
ready: | lanes-ready $(switch_lists) $(version_files)
	$(foreach lane,$(lanes),$(file >lanes/$(lane).versions,$(describe_lane)))
