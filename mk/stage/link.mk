# A script's objects -> one flat image for them all.
define link.settings
output=$(output)
runner=$(runner)
lld=$(ld.lld)
libraries=($(target.libraries))
endef

image_key := $(call stage_key,link,$(split_key) $(call tool_keys,ld.lld))-$(runner_key)-$(output_key)
image_stamp := $(lane).image/.done-$(image_key)
$(call add_stage,link,$(image_stamp),$(output_stamp),$(runner_stamp))
