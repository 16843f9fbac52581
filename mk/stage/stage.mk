# What the stages share. NAME.mk works out a stage's key, and says when NAME.sh is to run.
#
# A stage's folder gets a stamp last of all. The stamp's name is a key of all that the stage and those
# before it run and read, so no date is ever trusted.

# Stages run three folders down.
top := ../../..
bin := $(top)/bin
modules := ../modules
compile_each := $(bin)/compile-each --timeout "$$COMPILE_TIMEOUT" $${is_finishing:+--second-stage}
within_compile_time := $(bin)/time-limit --timeout "$$COMPILE_TIMEOUT" --

# $(call cc1_flags,FLAGS): a command that prints what clang's driver would pass on to `clang -cc1`.
cc1_flags = cc1_flags $(clang) $1

# $(call binaries,TOOLS): the paths of those that are no scripts, quoted.
binaries = $(foreach tool,$1,$(if $($(tool).is_script),,$($(tool))))

ids = $(foreach tool,$1,$($(tool).id))

# $(call tool_keys,TOOLS): a script may run anything, so what it gave is good for this run alone.
tool_keys = $(foreach tool,$1,$($(tool).id)$(if $($(tool).is_script),.$(WASTGATE_RUN)))

# $(call compiler_keys,TOOLS): the same, unless SUT_DEPS says what stands behind them.
compiler_keys = $(if $(if $(is_oracle),,$(sut_deps)),$(call ids,$1) $(sut_deps),$(call tool_keys,$1))

# A tool may run out of memory or of stack.
limits := $(strip $(file </proc/self/limits))

# Compilers do not see our own settings, and results do not depend on what only describes the shell.
own_settings := $(strip $(file <home/mk/front/setting-names) START JOBS ON_TERMINAL \
	CHECKS_EXPECTATIONS BASELINE_IS_NAMED COMPILE_TIMEOUT_IS_NAMED AT_FILE AT_LINE)
unkeyed_variables := $(own_settings) WASTGATE_* VARIANT_* $(strip $(file <home/mk/front/shell-variables))

# $(call environment_key,VARIABLES TO LEAVE OUT). Other hosts have environments of their own.
environment_key = $(call key,$(if $(value HOSTS),hosts),,--environment '$(unkeyed_variables) $1')

# $(call stage_key,NAME,TEXT,PATHS): writes $(NAME.settings) where NAME.sh reads it. The key is of
# that, the script, the filters, the limits, the text and the paths. The script gets
# it as $key.
stage_key = $(file >$(settings_file),$($1.settings))$(foreach digest,$(call key,$(limits) $2, \
	$(call with_filters,home/mk/stage/$1.sh home/mk/stage/stage.sh home/mk/stage/take-switches.sh) $3, \
	--text-from $(settings_file)),$(digest)$(file >>$(settings_file),key=$(digest)))
settings_file = lanes/$(if $(lane),$(lane).)$1.sh

# $(call with_filters,SHELL FILES): those files and every filter, since they may run any. The filters
# are read once, and a file with their key stands for them. To rewrite it would count as a change.
with_filters = $1 $(filters)
filters := lanes/filters-key
$(foreach digest,$(call key,,$(sort $(wildcard bin/*-*))), \
	$(if $(filter $(digest),$(file <$(filters))),,$(file >$(filters),$(digest))))

# $(call add_stage,NAME,STAMP,EARLIER STAMP,THE LANE'S STAMPS): one more for each script of the lane.
# The first two stamps are in the script's folder. job.sh is given a row, with % for the script.
add_stage = $(eval $(value append_stage))
define append_stage
lane.stages := $(strip $(lane.stages) $1)
lane.rows := $(if $(lane.rows),$(lane.rows)$(newline))$1 scripts/%/$2 scripts/%/$3 $4
script_stamps += $(if $(is_oracle),,$2)
$(lane).built_once := $($(lane).built_once) $4
endef

# $(call run_stage,NAME,FOLDER,LANE): the recipe of a stage that a lane has once. The script becomes
# its shell, which saves a process.
run_stage = . home/mk/stage/$1.sh $2 '$3' $@ $(filter-out folders,$|)

# The stamps that each script may get, and those that each lane makes once.
script_stamps :=
lane_stamps :=
absent = $(filter-out $(wildcard $1),$1)

# One process makes every folder, since most stages cost little more than the processes that they start.
.PHONY: folders
folders:
	$(file >pending-stamps,$(call absent,$(stamps) $(lane_stamps)))
	. home/mk/stage/folders.sh

# Once for each build of a tool.
versions/%: | folders
	. home/mk/stage/version.sh $@ $($(firstword $(subst /, ,$*)))
