# The runner with the adapter's embedder, which a lane builds once.
runner_sources := $(wildcard home/tools/runner/*.c home/tools/runner/libc/*.c home/tools/lib/wasm/*.c) \
	$(addprefix home/tools/runner/,cpu/$(target.cpu).c cpu/$(target.cpu).S $(target.sources)) \
	$(addprefix $(adapters)/,$(sut.embedder))

define runner.settings
clang=$(clang)
lld=$(ld.lld)
sources=($(runner_sources))
cflags=($(target.cflags))
ldflags=($(target.ldflags) -T $(top)/home/tools/runner/$(target.script))
libraries=($(target.libraries))
read_embedder_flags() { embedder_flags=($(sut.embedder_flags)); }
endef

runner_key := $(call stage_key,runner,$(call tool_keys,clang ld.lld) $(adapter_key) $(finisher_key), \
	home/tools/runner $(wildcard home/tools/lib/wasm/*.*) home/tools/lib/base/bytes.h \
	home/tools/lib/record/outcome.h home/tools/lib/record/runner-protocol.h $(target.libraries))
runner_stamp := lanes/$(lane)/runner/.done-$(runner_key)-$(prepare_key)

lane_stamps += $(runner_stamp)
$(runner_stamp): lane := $(lane)
$(runner_stamp): | $(prepared_stamp)
	$(call run_stage,runner,lanes/$(lane),$(lane))
