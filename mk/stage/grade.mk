# The last stage of a lane: execute, canonicalise, compare. Failures and doubts get a second opinion.
# The file that includes this one has set lane.*, as object-lane.mk does.
skip_what_it_lacks := $(bin)/plan-skip --lacks "$$lacks" $(modules)/directives <"$$plan"
unchecked_note := it has no bounds checks, so the assertions that need them are skipped

lane_oracles := $(strip $(call oracles_for,$(sut.engine)))

define grade.settings
TIMEOUT=$(TIMEOUT)
COMPILE_TIMEOUT=$(COMPILE_TIMEOUT)
isolate=($(isolate))
lacks='$(sut.lacks)'
emulated=($(if $(filter qemu-%,$(lane.emulator)),--emulated))
subject=$(lane.folder)
oracles=($(if $(lane_oracles),$(call oracle_flags,$(sut.engine)) --modules $(modules)))
plan=$(modules)/plan
take_switches() { $(or $(take_switches),:); }
starts() { $(or $(lane.start),:); }
execute() { take_switches; $(if $(sut.lacks),$(skip_what_it_lacks) | $(lane.execute),$(lane.execute) <"$$plan"); }
canonical() { $(bin)/result-canon $(lane.canon_flags); }
excuse() { $(excuse); }
ask_oracle() { $(bin)/oracle-ask "$${oracles[@]}" -- $(isolate) <$(modules)/plan | $(bin)/result-canon; }
endef

grade_key := $(call stage_key,grade,$(split_key) $(call tool_keys,$(lane.emulator)) $(oracle_key) \
	$(lane.inputs) $(if $(lane.canon_flags),$(trap_words_key)) $(if $(value RUNNER),$(value RUNNER) $(environment)), \
	home/mk/stage/verdicts.sh home/mk/stage/company.sh home/mk/stage/unstamped.sh home/mk/stage/reach.sh)
results_stamp := $(lane).results/.done-$(grade_key)-$(lane.key)
$(call add_stage,grade,$(results_stamp),$(lane.stamp),$(lane.built_once))

lanes += $(lane)
$(file >lanes/$(lane).stages,$(lane.rows))
$(file >lanes/$(lane).loaded,$(call binaries,$(lane.loaded) $(sut.keeps_loaded)))
$(lane).stamp := $(results_stamp)
$(lane).tools := $(sort $(lane.tools) $(assembler) $(foreach name,$(lane_oracles),$(tools_of_oracle.$(name))))
engine_of.$(lane) := $(sut.engine)
$(lane).how := $(lane.how)
$(lane).note := $(lane.note)$(if $(sut.lacks),$(if $(lane.note),; )$(unchecked_note))
