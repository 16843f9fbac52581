# Writes a script for each module that has none. suite-gather has put each in programs/NAME/script.wast.
include home/mk/stage/shared.mk home/mk/source/answer.mk
$(if $(oracles),,$(error a module with no script needs an oracle, so ORACLE cannot be none))
$(if $(filter 1,$(value ISOLATE)),$(error ISOLATE=1 would undo the state that the calls of a module with no script build up))

program_key := $(call key,$(answer_key),$(call with_filters,home/mk/source/program.sh home/mk/source/expect.sh))

.PHONY: programs
programs: $(patsubst %,programs/%/.$(program_key),$(file <program-names))

programs/%/.$(program_key): | $(oracle_stamps)
	rm -f $(@D)/.[0-9a-f]*
	. home/mk/source/program.sh $*
	: >$@
