# RV32IMAC on the `virt` board. lld 14 cannot relax RISC-V code.
target.title := RV32
target.cpu := rv32
target.cflags := --target=riscv32-unknown-elf -march=rv32imac -mno-relax
target.objdump_flags := --mattr=+m,+a,+c
board := virt
board.gcc := riscv64-unknown-elf-gcc
board.gcc_flags := -march=rv32imac -mabi=ilp32
board.qemu := qemu-system-riscv32
board.qemu_package := qemu-system-riscv or, if there is none, qemu-system-misc
board.qemu_flags := -M virt -m 128M -bios none
include home/mk/target/board.inc
