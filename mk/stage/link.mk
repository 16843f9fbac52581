# A script's objects -> one flat image for them all.
define link.settings
output=$(output)
runner=$(runner)
lld=$(ld.lld)
libraries=($(target.libraries))
endef

image_key := $(call stage_key,link,$(split_key) $(call tool_keys,ld.lld))-$(runner_key)-$(output_key)
image_stamp := $(lane).image/.done-$(image_key)
lane.stages += link

image_stamps := $(lane_scripts:%=scripts/%/$(image_stamp))
stamps += $(image_stamps)
$(image_stamps): lane := $(lane)
$(image_stamps): scripts/%/$(image_stamp): | scripts/%/$(output_stamp) $(runner_stamp)
	$(call run_stage,link,scripts/$*,$(lane))
