# Reads the target and the adapter of one pair, with `graded` (a word of SUT) and `target` set.
# `lacking` is then the message about the first program that is not there, if any.
$(foreach name,$(filter sut.% target.% lane.%,$(.VARIABLES)),$(eval undefine $(name)))
lane := $(if $(is_oracle),oracle.$(graded),$(graded)-$(target))
variant := VARIANT_$(subst -,_,$(graded))
sut := $(or $(strip $(value $(variant)_SUT)),$(graded))
adapter_file := $(firstword $(wildcard adapters/$(sut).mk home/mk/sut/*/$(sut).mk))
adapters := $(if $(filter adapters/%,$(adapter_file)),adapters,home/mk/sut)

# What an adapter may use, besides $(adapter).
prepared := $(top)/lanes/$(lane)/prepared
runner := $(top)/lanes/$(lane)/runner/runner
sut.flags := $(strip $(value $(variant)_FLAGS) $(if $(is_oracle),,$(value SUT_FLAGS)))
sut_flags := $(foreach flag,$(sut.flags),$(call quote,$(flag)))
sut_switches := $(if $(is_oracle),,"$${script_switches[@]}")

lacking :=
lack = $(eval lacking := $$(or $$(lacking),$$1))false
include home/mk/target/$(target).mk
target.cflags += -fno-pic -fno-stack-protector -fno-asynchronous-unwind-tables -nostdlibinc \
	-isystem $(top)/home/tools/runner/libc/include -D__STDC_NO_THREADS__
include home/mk/stage/read-adapter.mk
sut.engine := $(strip $(or $(sut.engine),$(sut)))
lack = $(error $1)

# A command for the stages that run the compiler. An oracle gets no switches.
take_switches := $(if $(is_oracle),:,[[ ! -e $(modules)/switches ]] || \
	. $(top)/home/mk/stage/take-switches.sh $(call quote,$(sut.engine)) $(call quote,$(strip $(sut.switches))))
flag_switches := $(filter -%,$(subst |, ,$(subst $(comma), ,$(sut.switches))))
$(if $(and $(flag_switches),$(sut_switches)),$(if $(findstring $(sut_switches),$(sut.compile) $(sut.finish) $(sut.driver)),, \
	$(error $(sut).mk lists the switch $(firstword $(flag_switches)), but no command of it has $$(sut_switches))))
