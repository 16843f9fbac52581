# Reads $(adapter_file), and sets `adapter_parts` to the files and folders that it includes or names.
#
# Make reads it here, and its commands run three folders down. So $(adapter) is a path from here while
# it is read, in a spelling that can be found again, and is then replaced wherever it has got to.
adapter := $(adapters)/././.
read_before := $(MAKEFILE_LIST)
MAKEFILE_LIST :=
include $(adapter_file)
adapter_parts := $(subst /././.,,$(MAKEFILE_LIST))
MAKEFILE_LIST := $(read_before) $(adapter_parts)
read_before :=
sut.finish_inputs := $(subst $(adapter),$(adapters),$(sut.finish_inputs))

$(foreach name,$(filter-out adapter,$(.VARIABLES)),$(if $(findstring $(adapter),$(value $(name))), \
	$(eval $(name) := $$(subst $$(adapter),$(top)/$(adapters),$$($(name))))))
adapter := $(top)/$(adapters)

$(if $(strip $(sut.targets)),,$(error $(sut).mk sets no sut.targets; a file that it shares is included as $$(adapter)/FILE))

adapter_commands := $(sut.prepare) $(sut.compile) $(sut.finish) $(sut.driver) $(sut.embedder_flags)
adapter_commands := $(subst ;, ,$(subst ", ,$(subst ', ,$(subst $(top)/adapters/, adapters/,$(adapter_commands)))))
adapter_parts += $(wildcard $(filter-out adapters/ adapters/.,$(filter adapters/%,$(adapter_commands))))

sysroot := $(if $(target.emulator),/usr/$(target.cpu)-linux-gnu)
sut.finish_inputs += $(if $(sut.driver),$(shell set +u && top=$(top) && bash home/mk/stage/driver-files.sh '$(sysroot)' $(sut.driver)))
