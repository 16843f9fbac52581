# A Linux process: directly on a host of that CPU, otherwise under qemu-user.
target.cflags := --target=$(target.cpu)-linux-gnu
target.sources := platform/linux.c platform/linux-$(target.cpu).c
target.script := platform/linux.ld

ifneq ($(host)$(if $(word 2,$(targets)),,$(value QEMU)),$(target.cpu))
$(call need,qemu-$(target.cpu)-static,QEMU,$(call package,qemu-user-static))
target.emulator := qemu-$(target.cpu)-static
target.command := $($(target.emulator))
target.debug := rm -f gdb.socket; $(target.command) -g gdb.socket $(runner) <replay-job & \
	sleep 1; gdb-multiarch -q $(runner) -ex 'target remote gdb.socket'
else
target.debug := gdb -q $(runner) -ex 'starti <replay-job'
endif
