# Cortex-M4 with a single-precision FPU.
target.title := Cortex-M4F
cortex.flags := -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16
cortex.machine := mps2-an386
cortex.large_ram := 0x21000000
include home/mk/target/mps2.inc
