# Gathers the settings, and hands them on in the environment, where any text stays text.
-include ./wastgate.mk

$(foreach name,BASELINE COMPILE_TIMEOUT,$(if $(filter-out undefined,$(origin $(name))),$(eval $(name)_IS_NAMED := 1)))

set_by = $(foreach name,$(.VARIABLES),$(if $(filter $1,$(origin $(name))),$(name)))
WASTGATE_TYPED := $(call set_by,command)
WASTGATE_SET := $(filter-out set_by home WASTGATE_TYPED %_IS_NAMED SHELL MAKE% GNUMAKEFLAGS CURDIR .%, \
	$(call set_by,file override))

ifeq ($(WASTGATE_COMMAND),)
SUT ?= wasm2c
endif
ifeq ($(value SUITE_FILE),)
SUITE ?= corpus
endif
TARGET ?= aarch64
TESTSUITE ?= external/testsuite
BASELINE ?= baseline
OUT ?= out
GATE ?= failures
ORACLE ?= wabt
TIMEOUT ?= 10
COMPILE_TIMEOUT ?= 300
WASTGATE_CACHE ?= $(or $(value XDG_CACHE_HOME),$(value HOME)/.cache)/wastgate
WASTGATE_HOME := $(home)
WASTGATE_VARIANTS := $(basename $(filter %.sut,$(WASTGATE_TYPED) $(WASTGATE_SET)))
WASTGATE_DEFAULTS := $(call set_by,file)
export $(filter-out set_by home SHELL MAKE% GNUMAKEFLAGS CURDIR .%,$(call set_by,file override))

# Make keeps the blanks at the end of a line or before a comment, and no path is meant to.
$(foreach name,$(WASTGATE_SET),$(if $(filter |,$(lastword $($(name))|)), \
	$(eval override $(name) := $$(strip $$($(name))))))

# A dollar sign on the command line is part of a path, not a reference for Make to follow.
$(foreach name,$(WASTGATE_TYPED),$(eval override export $(name) := $$(value $(name))))
MAKEOVERRIDES :=

# A shell drops a name with a dot, so a variant's NAME.sut travels as VARIANT_NAME_SUT.
$(foreach name,$(filter %.sut %.flags,$(WASTGATE_TYPED) $(WASTGATE_SET)), \
	$(eval export VARIANT_$(subst -,_,$(patsubst %.sut,%_SUT,$(name:.flags=_FLAGS))) := $$($(name))))
