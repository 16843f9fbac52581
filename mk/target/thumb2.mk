# Cortex-M3, which has no FPU.
target.title := Thumb-2
cortex.flags := -mcpu=cortex-m3 -mfloat-abi=soft
cortex.machine := mps2-an385
cortex.large_ram := 0x21000000
include home/mk/target/mps2.inc
