# The stress suite: stress-gen writes bare actions, and WABT's interpreter gives their results,
# whichever oracle the check has.
override ORACLE := wabt
grades_no_compiler := yes
include home/mk/stage/shared.mk home/mk/source/answer.mk

stress_key := $(call key,$(answer_key),$(call with_filters,home/mk/source/stress.mk home/mk/source/expect.sh))
stress_done := stress/.$(stress_key)
stress_parts := $(patsubst %,stress-$(stress_key)/%.wast,$(shell bin/stress-gen --list))
$(if $(stress_parts),,$(error cannot list the stress suite))
.PHONY: stress
stress: $(stress_done)
.SECONDARY: $(stress_parts)

# Each script gets its name only when it is whole.
$(stress_parts): stress-$(stress_key)/%.wast: | $(oracle_stamps)
	mkdir -p $(@D)/$* && bin/stress-gen --open-nans $(@D)/$*/open $* >$(@D)/$*/script.wast
	bash home/mk/source/expect.sh $(@D)/$* --open-nans $(@D)/$*/open >$@.new
	mv $@.new $@

# The old stamp goes first and the new one comes last.
$(stress_done): | $(stress_parts)
	rm -f stress/.[!.]* && rm -rf stress && mkdir stress
	cp $| stress
	: >$@
	rm -rf stress-*
