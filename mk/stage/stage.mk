# What the stages share. NAME.mk works out a stage's key, and has the rule that runs NAME.sh.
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

ids = $(foreach tool,$1,$($(tool).id))

# $(call tool_keys,TOOLS): a script may run anything, so what it gave is good for this run alone.
tool_keys = $(foreach tool,$1,$($(tool).id)$(if $($(tool).is_script),.$(WASTGATE_RUN)))

# $(call compiler_keys,TOOLS): the same, unless SUT_DEPS says what stands behind them.
compiler_keys = $(if $(if $(is_oracle),,$(sut_deps)),$(call ids,$1) $(sut_deps),$(call tool_keys,$1))

# A tool may run out of memory or of stack.
limits := $(strip $(file </proc/self/limits))

# Compilers do not see our own settings, and results do not depend on what only describes the shell.
own_settings := $(strip $(file <home/mk/front/setting-names) START JOBS ON_TERMINAL \
	CHECKS_EXPECTATIONS BASELINE_IS_NAMED AT_FILE AT_LINE)
unkeyed_variables := $(own_settings) WASTGATE_* VARIANT_* $(strip $(file <home/mk/front/shell-variables))

# $(call environment_key,VARIABLES TO LEAVE OUT). Other hosts have environments of their own.
environment_key = $(call key,$(if $(value HOSTS),hosts),,--environment '$(unkeyed_variables) $1')

# $(call stage_key,NAME,TEXT,PATHS): writes $(NAME.settings) where NAME.sh reads it. The key is of
# that, the script, the filters, the limits, the text and the paths. The script gets
# it as $key.
stage_key = $(file >$(settings_file),$($1.settings))$(foreach digest,$(call key,$(limits) $2, \
	$(call with_filters,home/mk/stage/$1.sh home/mk/stage/stage.sh) $3, \
	--text-from $(settings_file)),$(digest)$(file >>$(settings_file),key=$(digest)))
settings_file = lanes/$(if $(lane),$(lane).)$1.sh

# $(call with_filters,SHELL FILES): those files and every filter, since they may run any.
with_filters = $1 $(filters)
filters := $(sort $(wildcard bin/*-*))

# $(call run_stage,NAME,FOLDER,LANE): a recipe. The script becomes its shell, which saves a process.
run_stage = . home/mk/stage/$1.sh $2 '$3' $@ $(filter-out folders,$|)

# Every stamp of the run, and those of them that each lane makes once.
stamps :=
lane_stamps :=

# One process makes every folder, since most stages cost little more than the processes that they start.
.PHONY: folders
folders:
	$(file >pending-stamps,$(filter-out $(wildcard $(stamps) $(lane_stamps)),$(stamps) $(lane_stamps)))
	. home/mk/stage/folders.sh

# Once for each build of a tool.
versions/%: | folders
	. home/mk/stage/version.sh $@ $($(firstword $(subst /, ,$*)))
