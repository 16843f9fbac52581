# Firmware with the script built in. QEMU boots it, or else the command in RUNNER.
board_package = $(call package,$1) ('make deps-bare-metal' does)
target.sources := platform/board.c platform/$(board).c platform/$(board).S
target.script := platform/$(board).ld

$(call need,$(board.gcc),,$(call board_package,gcc-$(board.gcc:%-gcc=%)))
target.libraries := $(call quote,$(shell $($(board.gcc)) $(board.gcc_flags) -print-libgcc-file-name))

ifeq ($(value RUNNER),)
$(call need_emulator,$(board.qemu),$(call board_package,$(board.qemu_package)))
target.emulator := $(board.qemu)
target.command := $($(board.qemu)) $(board.qemu_flags) $(emulator_flags) -nic none -display none -monitor none \
	-serial stdio -kernel
target.debug := bash $(top)/home/mk/target/debug.sh board $(runner) $(target.command) --
else
RUNNER_PROGRAM := $(shell eval "set -- $$RUNNER" && printf %s "$$1")
$(call need,runner-command,RUNNER_PROGRAM,it is the first word of RUNNER)
target.emulator := runner-command
target.command := bash $(top)/home/mk/target/relay.sh
endif
