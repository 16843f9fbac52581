# What a lane builds once: whatever its adapter prepares, and the runner with its embedder.
prepared_stamp := lanes/$(lane)/prepared/.$(image_key)
runner_stamp := lanes/$(lane)/runner/.$(link_key)

$(prepared_stamp): commands := $(sut.prepare)
$(prepared_stamp):
	$(enter_folder)
	$(commands)
	$(leave_stamp)

runner_sources := $(addprefix $(top)/, \
	$(wildcard home/tools/runner/*.c home/tools/runner/libc/*.c home/tools/wasm/*.c) \
	$(addprefix home/tools/runner/,cpu/$(target.cpu).c cpu/$(target.cpu).S $(target.sources))) \
	$(addprefix $(adapter)/,$(sut.embedder))

runner_cflags := $(target.cflags) -std=c11 -O1 -ffreestanding -Wall -Wextra -Wconversion \
	-I$(top)/home/tools $(sut.embedder_flags)

define build_runner
for source in $(runner_sources); do
	$(clang) $(runner_cflags) $${WASTGATE_RUNNER_FLAGS-} -c $$source -o $${source##*/}.o
done
$(ld.lld) $(target.ldflags) -T $(top)/home/tools/runner/$(target.script) *.o $(target.libraries) -o runner
endef

$(runner_stamp): commands := $(build_runner)
$(runner_stamp): | $(prepared_stamp)
	$(enter_folder)
	$(commands)
	$(leave_stamp)
