# A Linux process: directly on a host of that CPU, otherwise under qemu-user.
include home/mk/target/qemu-user.inc
target.cflags := --target=$(target.cpu)-linux-gnu
target.sources := $(patsubst home/tools/runner/%,%,\
	$(wildcard $(addprefix home/tools/runner/platform/,linux.c linux-$(target.cpu)*.c)))
target.script := platform/linux.ld

ifneq ($(host)$(if $(is_oracle)$(word 2,$(targets)),,$(value QEMU)),$(target.cpu))
target.emulator := $(call qemu_user,$(target.cpu))
$(call need_emulator,$(target.emulator),$(qemu_user.advice))
target.command := $($(target.emulator)) $(emulator_flags)
target.debug := bash $(top)/home/mk/target/debug.sh user $(runner) $(target.command) --
else
target.debug := bash $(top)/home/mk/target/debug.sh native $(runner) --
endif
