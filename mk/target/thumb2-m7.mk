# Cortex-M7 with a double-precision FPU.
target.title := Cortex-M7
cortex.flags := -mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-d16
cortex.machine := mps2-an500
cortex.large_ram := 0x60000000
include home/mk/target/mps2.inc
