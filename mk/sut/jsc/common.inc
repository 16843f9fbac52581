# JavaScriptCore, in its shell. An adapter sets `jsc.tier`, the options that force one, and
# `sut.back_end` first. With its interpreters off, BBQ compiles each function at its first call.
include home/mk/stage/driver-kit.mk
$(call need,jsc,JSC,$(call package,libjavascriptcoregtk-bin or libjavascriptcoregtk-4.0-bin) ('make deps-jsc' does))
$(call javascript_driver,jsc)

sut.engine := jsc
sut.driver := $(jsc) --useDollarVM=1 --useConcurrentJIT=0 --useWasmIPInt=0 \
	--thresholdForBBQOptimizeAfterWarmUp=0 --thresholdForBBQOptimizeSoon=0 $(jsc.tier) \
	$(sut_flags) $(sut_switches) -m $(adapter)/jsc/jsc.mjs

# OMG's passes and register allocators, BBQ's constants, bounds checks, and the collector. At OMG's
# level 0, which is for debugging, a load that traps aborts.
sut.switches := --wasmOMGOptimizationLevel=1 --useOMGInlining=0 --useB3TailDup=0 \
	--useB3HoistLoopInvariantValues=0 --airUseGreedyRegAlloc=0 --disableBBQConsts=1 \
	--useWasmFastMemory=0 --useGenerationalGC=0 --forceGCSlowPaths=1 --slowPathAllocsBetweenGCs=200
