# V8, in Node. An adapter sets `v8.tier`, the flags that force one, and `sut.back_end` first.
include home/mk/stage/driver-kit.mk
$(call use_release,nodejs,NODEJS_VERSION,NODE,bin/node)
$(call need,node,NODE,install Node$(comma) or a release with the goal 'nodejs' and NODEJS_VERSION=)
$(call javascript_driver,node)

sut.engine := v8
sut.driver := $(node) --allow-natives-syntax --no-wasm-lazy-compilation $(v8.tier) $(sut_flags) $(sut_switches) \
	$(adapter)/nodejs/v8.cjs

# TurboFan's passes, bounds checks, the collector, and older CPUs. Wasm's vectors need SSE4.1.
sut.switches := --no-wasm-opt --no-wasm-inlining|--wasm-inlining-ignore-call-counts --no-wasm-bulkmem-inlining \
	--no-wasm-loop-unrolling --no-wasm-loop-peeling --no-turboshaft-wasm-load-elimination --no-turbo-move-optimization \
	--no-turbo-jt --turbo-instruction-scheduling --no-wasm-generic-wrapper \
	--wasm-enforce-bounds-checks --no-wasm-memory64-trap-handling --gc-interval=500 \
	--no-enable-avx2|--no-enable-avx|--no-enable-sse4-2 --no-enable-fma3 --no-enable-bmi1 --no-enable-bmi2 \
	--no-enable-lzcnt --no-enable-popcnt
