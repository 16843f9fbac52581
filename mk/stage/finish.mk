# The adapter's second stage, such as a C compiler: the compiler's output -> what is linked or loaded.
define finish.settings
$(adapter.settings)
sut_finish() { :
$(sut.finish)
}
endef

output := $(lane).finished
output_key := $(call stage_key,finish,$(split_key) $(adapter_key) $(finisher_key) $(environment))-$(code_key)
output_stamp := $(output)/.done-$(output_key)
lane.stages += finish

output_stamps := $(lane_scripts:%=scripts/%/$(output_stamp))
stamps += $(output_stamps)
$(output_stamps): lane := $(lane)
$(output_stamps): scripts/%/$(output_stamp): | scripts/%/$(code_stamp)
	$(call run_stage,finish,scripts/$*,$(lane))
