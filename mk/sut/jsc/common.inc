# JavaScriptCore, in its shell. An adapter sets `jsc.tier`, the options that force one, and
# `sut.back_end` first. With its interpreters off, BBQ compiles each function at its first call.
include home/mk/stage/driver-kit.mk
$(call need,jsc,JSC,$(call package,libjavascriptcoregtk-bin or libjavascriptcoregtk-4.0-bin) ('make deps-jsc' does))
$(call javascript_driver,jsc)

sut.engine := jsc
sut.driver := $(jsc) --useDollarVM=1 --useConcurrentJIT=0 --useWasmIPInt=0 \
	--thresholdForBBQOptimizeAfterWarmUp=0 --thresholdForBBQOptimizeSoon=0 $(jsc.tier) $(sut_flags) \
	-m $(adapter)/jsc/jsc.mjs
