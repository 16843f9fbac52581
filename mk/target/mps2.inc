# An MPS2 board. The file that includes this one has chosen its Cortex-M.
target.cpu := thumb2
target.cflags := --target=thumbv7m-none-eabi $(cortex.flags)
target.ldflags := --defsym=large_ram=$(cortex.large_ram)
target.objdump_flags := --triple=thumbv7em --mcpu=cortex-m7
board := mps2
board.gcc := arm-none-eabi-gcc
board.gcc_flags := -mthumb $(cortex.flags)
board.qemu := qemu-system-arm
board.qemu_package := qemu-system-arm
board.qemu_flags := -M $(cortex.machine)
include home/mk/target/board.inc
