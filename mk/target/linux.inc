# A Linux process: directly on a host of that CPU, otherwise under qemu-user.
target.cflags := --target=$(target.cpu)-linux-gnu
target.sources := platform/linux.c platform/linux-$(target.cpu).c
target.script := platform/linux.ld

ifneq ($(host)$(if $(word 2,$(targets)),,$(value QEMU)),$(target.cpu))
$(call need,qemu-$(target.cpu)-static,QEMU,$(call package,qemu-user-static))
target.emulator := qemu-$(target.cpu)-static
target.command := $($(target.emulator))
endif
