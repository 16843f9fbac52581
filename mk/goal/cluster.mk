# Has other hosts do the stages of the scripts that are out of date. What they leave undone, the
# check that follows does here.
include home/mk/stage/lanes.mk
$(call need,parallel,,$(call package,parallel))

.PHONY: cluster
cluster: last-settings | $(lane_stamps)
	$(file >pending,$(subst $() ,$(newline),$(pending_scripts)))
	$(file >toolchain,$(subst $() ,$(newline),$(strip $(toolchain))))
	$(file >all-stamps,$(subst $() ,$(newline),$(strip $(stamps))))
	$(if $(pending_scripts),bash home/mk/goal/cluster/spread.sh $(parallel))
