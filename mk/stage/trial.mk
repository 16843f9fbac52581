# Tries the oracle on each proposal. From here on, `oracle_exec` takes only modules of those that it passed.
ifneq ($(oracle_tool),)
define trial.settings
oracle_exec() { $(oracle_exec) "$$@"; }
endef

trial_key := $(call stage_key,trial,$(split_key) $(call tool_keys,$(oracle_tool)),home/mk/stage/trial.wast)
trial_stamp := oracle/trial/results/.done-$(trial_key)
oracle_exec += --trial $(top)/oracle/trial/results/rows-$(trial_key)

$(trial_stamp): | $(oracle_stamp)
	$(call run_stage,trial,oracle/trial)

# Every stage waits for `folders`, and any may ask the oracle.
folders: | $(trial_stamp)
endif
