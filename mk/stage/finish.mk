# What a compiler left beforehand -> what the driver loads.
define driver-finish.settings
$(adapter.settings)
sut_finish() { :
$(sut.finish)
}
endef

finished_key := $(call stage_key,driver-finish,$(split_key) $(adapter_key) $(finisher_key) $(environment))-$(code_key)
finished_stamp := $(lane).finished/.done-$(finished_key)

finished_stamps := $(lane_scripts:%=scripts/%/$(finished_stamp))
stamps += $(finished_stamps)
$(finished_stamps): lane := $(lane)
$(finished_stamps): scripts/%/$(finished_stamp): | scripts/%/$(code_stamp) $(prepared_stamp)
	$(call run_stage,driver-finish,scripts/$*,$(lane))
