# The steps of a hunt, which hunt/start.sh takes round after round. `script-names` has the batches of one.
include home/mk/goal/triage/cases.mk
$(if $(oracles),,$(error a hunt needs an oracle$(comma) so ORACLE cannot be none))
switching := $(if $(strip $(value SWITCHES)),$(call choose,SWITCHES,0 1))

.PHONY: programs graded
programs: $(patsubst %,scripts/%/script.wast,$(scripts))
scripts/%/script.wast: | $(oracle_stamps)
	. home/mk/goal/hunt/generate.sh $*

graded: | $(call stamps_of,$(scripts))
