# Writes lanes/LANE.switches for hunts and triage: the adapter's switches that this release takes.
define switches.settings
listed=($(foreach setting,$(sut.switches),$(call quote,$(setting))))
engine=$(call quote,$(sut.engine))
endef

switches_stamp := lanes/$(lane)/switches/.done-$(call stage_key,switches,$(results_stamp),home/mk/source/control.wast)
switch_lists += $(switches_stamp)
$(switches_stamp): lane := $(lane)
$(switches_stamp): | $($(lane).built_once) folders
	$(call run_stage,switches,lanes/$(lane),$(lane))
