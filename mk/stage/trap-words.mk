# Finds out whether a driver gives traps in the spec's words. If not, its words stand for any trap.
define trap-words.settings
TIMEOUT=$(TIMEOUT)
COMPILE_TIMEOUT=$(COMPILE_TIMEOUT)
stages=($(lane.stages))
execute() { $(lane.execute) <$(modules)/plan; }
endef

trap_words_key := $(call stage_key,trap-words,$(lane.inputs) $(lane.key),home/mk/source/control.wast)
trap_words_stamp := lanes/$(lane)/trap-words/.done-$(trap_words_key)

lane_stamps += $(trap_words_stamp)
$(trap_words_stamp): lane := $(lane)
$(trap_words_stamp): | $(lane.built_once)
	$(call run_stage,trap-words,lanes/$(lane),$(lane))

lane.built_once += $(trap_words_stamp)
lane.canon_flags := $$(<$(top)/lanes/$(lane)/trap-words/canon-flags)
