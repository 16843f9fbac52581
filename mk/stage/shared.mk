# What all lanes share: the assembler, the stage `split` and the oracles. With `grades_no_compiler`
# set, SUT and TARGET are not read.
include home/mk/front/common.mk home/mk/stage/stage.mk home/mk/stage/assembler.mk

export TIMEOUT := $(strip $(value TIMEOUT))
export COMPILE_TIMEOUT := $(strip $(value COMPILE_TIMEOUT))

names_in = $(sort $(basename $(notdir $(wildcard $1))))
once_each = $(if $1,$(firstword $1) $(call once_each,$(filter-out $(firstword $1),$1)))
adapter_names := $(call names_in,home/mk/sut/*/*.mk adapters/*.mk)
variants := $(sort $(value WASTGATE_VARIANTS))

ifneq ($(grades_no_compiler)$(value CHECKS_EXPECTATIONS),)
any_lane_validates := yes
else
include home/mk/stage/pairs.mk
endif

lane :=
lanes :=
include home/mk/stage/split.mk home/mk/stage/oracles.mk
