# The adapter's second stage, such as a C compiler: the compiler's output -> what is linked or loaded.
define finish.settings
$(adapter.settings)
sut_finish() { $(take_switches)
$(sut.finish)
}
endef

output := $(lane).finished
output_key := $(call stage_key,finish,$(split_key) $(adapter_key) $(finisher_key) $(environment))-$(code_key)
output_stamp := $(output)/.done-$(output_key)
$(call add_stage,finish,$(output_stamp),$(code_stamp))
