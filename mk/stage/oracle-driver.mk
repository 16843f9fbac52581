# Sets oracle.* for a compiler with a driver. It is set up as a lane on the host's CPU is, but with no
# scripts, and without the settings that describe the compiler under test.
is_oracle := yes
target := $(host)
include home/mk/stage/adapter.mk
$(if $(sut.driver),,$(error $(graded) cannot be an oracle, since it has no driver))

oracle.engine := $(sut.engine)
oracle.kind := $(if $(filter adapters,$(adapters)),users,compiler)
oracle.second_way :=
oracle.tools :=
oracle.execute :=

# One that no lane can use is passed over, and need not be installed.
ifneq ($(graded_engines),$(sut.engine))
$(if $(filter $(host),$(sut.targets)),,$(error $(graded) cannot be an oracle, since it has no target $(host)))
$(if $(filter-out $(adapter_names),$(sut.second_way)),$(error the second way of $(graded), $(sut.second_way), is no adapter))
$(if $(lacking),$(error for the oracle $(graded): $(lacking)))

ifeq ($(filter lanes/$(lane)/%,$(oracle_stamps)),)
lanes_own_stamps := $(lane_stamps)
include home/mk/stage/compiler.mk home/mk/stage/driver.mk
lane_stamps := $(lanes_own_stamps)
oracle_identity += $($(lane).identity)
oracle.stages := $(lane.stages)
oracle.inputs := $(lane.inputs) $(lane.key)
oracle.built_once := $(lane.built_once)
oracle.execute := SUT_FLAGS=$(call quote,$(sut.flags)) $(lane.execute)
endif
oracle.second_way := $(strip $(sut.second_way))
oracle.tools := $(sut.compiler)
endif
is_oracle :=
