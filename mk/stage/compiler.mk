# The keys of the compiler that adapter.mk has read, and what it does once. An oracle has these too.

# The compiler's own variables in the environment are recorded with its flags.
own_variables := $(sort $(filter-out $(setting_names) $(sut.variables),$(filter $(sut.environment),$(.VARIABLES))))
setting_names += $(own_variables) $(sut.variables)
$(lane).flags := $(strip $(sut.flags) $(foreach name,$(own_variables),$(name)=$(value $(name))) \
	$(if $(target.emulator),$(addprefix qemu:,$(qemu_flags))))
$(foreach name,$(filter $(own_variables),$(WASTGATE_UNCLAIMED)), \
	$(if $(shell grep -lF $(name) $(foreach tool,$(sut.compiler),$($(tool)))),, \
	$(error $(name) is not a setting$(comma) and $(sut) does not seem to read it; if it does read it, set it in the environment)))

# An adapter's files are its makefile, its embedder, and the folder that bears its name or holds it.
adapter_folder := $(if $(filter adapters,$(adapters)),adapters/$(sut),$(dir $(adapter_file)))
adapter_key := $(call key,$(lane) $($(lane).flags) $(strip $(sut.settings)), \
	$(wildcard $(adapter_parts) $(adapter_folder) $(addprefix $(adapters)/,$(sut.embedder))) \
	$(call with_filters,$(wildcard $(adapter_folder)/*.sh)))
compiler_key := $(call compiler_keys,$(sut.compiler))
finish_inputs_key := $(if $(sut.finish_inputs),$(call key,,$(sut.finish_inputs),--hidden --libraries))
finisher_key := $(call compiler_keys,$(sut.finish_tools)) $(finish_inputs_key)
environment := $(call environment_key,$(foreach tool,$(sut.compiler),$($(tool).variable)))

# Where an adapter's commands run, the settings begin with this.
define adapter.settings
hide_settings $(own_settings)
export COMPILE_TIMEOUT=$(COMPILE_TIMEOUT) SUT_FLAGS=$(call quote,$(sut.flags))
endef

# Shards and hosts must agree on this, and on the lane's tools.
$(lane).identity := $(lane).$(adapter_key)$(finish_inputs_key)$(sut_deps)

include home/mk/stage/prepare.mk
