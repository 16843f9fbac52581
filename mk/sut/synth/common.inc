# What synth's relocatable objects and its self-contained images have in common.
$(call use_release,synth,SYNTH_VERSION,SYNTH,bin/synth)
$(call need,synth,SYNTH,build one with 'make synth SYNTH_VERSION=0.89.0')

sut.compiler := synth
sut.keeps_loaded := synth
sut.environment := SYNTH_%
# Its passes for Arm, and then those for RISC-V. A release ignores a variable that it does not know.
sut.switches := SYNTH_CONST_CSE=0 SYNTH_BASE_CSE=0 SYNTH_RANGE_REALLOC=0 SYNTH_SPILL_REALLOC=0 \
	SYNTH_DEAD_FRAME_ELIM=0 SYNTH_UXTH_FOLD=0 SYNTH_SHIFT_MASK_ELIDE=0 SYNTH_NO_CMP_SELECT_FUSE=1 \
	SYNTH_NO_IMM_SHIFT_FOLD=1 SYNTH_NO_LOCAL_PROMOTE=1 SYNTH_NO_STACK_FWD=1 SYNTH_GRAPH_ALLOC=1 SYNTH_SPILL_ON_EXHAUST=1 \
	SYNTH_RV_SHIFT_FOLD=0 SYNTH_RV_CMP_SELECT=0 SYNTH_RV_LOCAL_PROMO=0 SYNTH_RV_ADDR_FOLD=1
sut.symbol := echo "f$$3"
sut.prepare := . $(adapter)/synth/prepare.sh $(target) $(synth.form) $(synth) $(sut_flags)
sut.compile := . $(adapter)/synth/compile.sh $(synth) $(prepared)

# `mask` wraps an address, and `mpu` leaves the check to the embedder.
synth.bounds := $(subst --safety-bounds ,--safety-bounds=,$(sut.flags))
ifneq ($(filter $(addprefix --safety-bounds=,none mask mpu),$(synth.bounds)),)
sut.lacks := bounds-checks
else
sut.note := software bounds checks are on
endif
