# V8, in Node. An adapter sets `v8.tier`, the flags that force one, and `sut.back_end` first.
include home/mk/stage/driver-kit.mk
$(call use_release,nodejs,NODEJS_VERSION,NODE,bin/node)
$(call need,node,NODE,install Node$(comma) or a release with the goal 'nodejs' and NODEJS_VERSION=)
$(call javascript_driver,node)

sut.engine := v8
sut.driver := $(node) --allow-natives-syntax --no-wasm-lazy-compilation $(v8.tier) $(sut_flags) \
	$(adapter)/nodejs/v8.mjs
