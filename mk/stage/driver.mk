# The stages of a lane whose engine loads its own code. The driver is tried once, and then runs each
# script straight from its modules, unless the adapter compiles them beforehand.
driver_command := $(target.command) $(sysroot:%=-L %) $(sut.driver)

define driver.settings
$(adapter.settings)
back_end=$(call quote,$(sut.back_end))
command=($(driver_command))
endef

driver_key := $(call stage_key,driver,$(call tool_keys,$(target.emulator)))-$(prepare_key)
driver_stamp := lanes/$(lane)/driver/.done-$(driver_key)

lane_stamps += $(driver_stamp)
$(driver_stamp): lane := $(lane)
$(driver_stamp): | $(prepared_stamp)
	$(call run_stage,driver,lanes/$(lane),$(lane))

# The driver speaks for an engine that has no --version of its own.
$(foreach engine,$(sut.compiler),$(if $($(engine).is_described), \
	$(eval $(call version_rule,$(engine),$(driver_stamp)))))

lane.tools += $(target.emulator)
lane.how := $(if $(target.emulator),emulated,native)
lane.emulator := $(target.emulator)
lane.built_once := $(driver_stamp)
lane.inputs := $(driver_key)

ifeq ($(sut.compile),)
lane.stamp := $(split_stamp)
lane.folder := modules
lane.key := $(split_key)
compiled_flags :=
else
include home/mk/stage/compile.mk home/mk/stage/finish.mk
lane.stamp := $(output_stamp)
lane.folder := $(output)
lane.key := $(output_key)
compiled_flags := --compiled ../$(output)/compiled $(if $(sut.validates),--validates)
endif

# An oracle may run in the same folder while the lane does, so it has a scratch folder of its own.
lane.execute := $(bin)/driver-exec --modules $(modules) --scratch $(if $(is_oracle),$(lane),driver) $(compiled_flags) \
	--passes '$(strip $(sut.passes))' $(if $(sut.links_by_name),--links-by-name) \
	$(if $(sut.warms_up),--warms-up) $(if $(target.emulator),--emulated) \
	--compile-timeout $(if $(is_oracle),$(COMPILE_TIMEOUT),"$$COMPILE_TIMEOUT") --timeout "$$TIMEOUT" "$$@" -- $(driver_command)

lane.start := $(bin)/driver-exec --scratch driver --describe -- $(driver_command)

define explain.settings
symbol_of() { $(or $(sut.symbol),:); }
save_code() { $(take_switches); $(bin)/driver-exec --scratch driver --module "$$1" --save "$$2" -- $(driver_command); }
objdump_flags=($(target.objdump_flags))
endef
$(file >lanes/$(lane).explain.sh,$(explain.settings))
