# Every stage of every lane that the settings ask for.

# The largest first, so that no core is left alone with a long one at the end.
scripts := $(strip $(file <script-names))
# A script that was made for one lane alone has `only_lane.NAME := LANE` there.
-include lanes/scripts.mk
in_lane = $(foreach name,$1,$(if $(filter-out $(lane),$(only_lane.$(name))),,$(name)))
include home/mk/stage/shared.mk

isolate := $(if $(filter 1,$(if $(strip $(value ISOLATE)),$(call choose,ISOLATE,0 1))),--isolate)
sut_deps := $(if $(strip $(value SUT_DEPS)),$(call key,, \
	$(foreach path,$(value SUT_DEPS),$(call quote,$(call from_start,$(path)))),--hidden --libraries))

switch_lists :=
ifdef CHECKS_EXPECTATIONS
include home/mk/stage/oracle-lane.mk
endif
$(foreach pair,$(pairs),$(foreach graded,$(firstword $(subst /, ,$(pair))),$(foreach target,$(notdir $(pair)), \
	$(eval include home/mk/stage/lane.mk))))

$(lane_stamps): | folders

stamps_of = $(foreach script,$1,$(foreach lane,$(lanes),$(patsubst %,scripts/%/$($(lane).stamp),$(call in_lane,$(script)))))
# `explain` shows what each stage has made, which a company does not leave.
$(if $(filter explain,$(MAKECMDGOALS)),$(foreach mark,$(wildcard $(scripts:%=scripts/%/*/.in-company)),$(shell rm -f $(dir $(mark)).done-*)))
include home/mk/stage/jobs.mk

tools := $(sort $(foreach lane,$(lanes),$($(lane).tools)))

# $(call version_file,TOOL): what stands behind a script may have another version each time.
version_file = versions/$1/$(subst $() ,.,$(strip $(call compiler_keys,$1)))

# What shards and hosts must agree on, a word for each thing, so that a difference can be named.
toolchain = $(call ids,$(tools)) $(foreach lane,$(lanes),$(or $($(lane).identity),$(lane))) $(oracle_identity) \
	settings.$(call key,$(isolate) $(TIMEOUT) $(COMPILE_TIMEOUT) $(value RUNNER),$(filters) home/mk home/tools/runner home/tools/driver home/tools/lib)

# What `explain` and other hosts need to grade as this run does.
.PHONY: last-settings
last-settings:
	. home/mk/front/remember.sh $(sort $(setting_names)) >$@
