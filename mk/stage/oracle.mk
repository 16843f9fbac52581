# Sets up the oracle `graded`, and adds its record to the list. `role` is `named` or `second-way`.
ifeq ($(graded),wabt)
lane := oracle.wabt
$(call need_wabt,spectest-interp,SPECTEST_INTERP)
oracle.engine := wabt
oracle.kind := interpreter
oracle.second_way :=
oracle.tools := spectest-interp
oracle.stages :=
oracle.inputs := $(call tool_keys,spectest-interp)
oracle.built_once :=
oracle.execute := $(bin)/oracle-exec --program $(spectest-interp) --directives $(modules)/directives \
	--offered $(call quote,$(filter --enable-%,$(shell $(spectest-interp) --help))) \
	--features $(top)/lanes/$(lane)/features/verdicts --scratch wabt --timeout "$$TIMEOUT" "$$@"
else
include home/mk/stage/oracle-driver.mk
endif

# An interpreter is slower than machine code, hence 60.
define features.settings
TIMEOUT=60
stages=($(oracle.stages))
execute() { $(oracle.execute); }
endef

ifeq ($(if $(oracle.execute),$(filter lanes/$(lane)/%,$(oracle_stamps)),done),)
features_stamp := lanes/$(lane)/features/.done-$(call stage_key,features,$(split_key) $(oracle.inputs), \
	home/mk/stage/features.wast home/mk/stage/oracle-run.sh)
oracle_stamps += $(features_stamp)
$(features_stamp): lane := $(lane)
$(features_stamp): | $(oracle.built_once)
	$(call run_stage,features,lanes/$(lane),$(lane))
endif

engine_of.$(graded) := $(oracle.engine)
tools_of_oracle.$(graded) := $(oracle.tools)
second_ways += $(oracle.second_way)
oracle_record := $(role)$(tab)$(graded)$(tab)$(oracle.engine)$(tab)$(oracle.kind)$(tab)$(oracle.second_way)
oracle_record := $(oracle_record)$(tab)$(top)/lanes/$(lane)/features/verdicts
oracle_records := $(oracle_records)$(oracle_record)$(tab)bash $(top)/home/mk/stage/oracle-run.sh $(lane)$(newline)
