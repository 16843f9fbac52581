# The stages of a lane whose compiler writes WebAssembly, which the oracles run.
$(if $(oracles),,$(error the output of $(sut) runs on an oracle, so ORACLE cannot be none))
include $(patsubst %,home/mk/stage/%.mk,compile $(if $(sut.finish),finish))

lane.how := native
lane.stamp := $(output_stamp)
lane.folder := $(output)
lane.key := $(output_key)
lane.execute := $(bin)/output-exec $(call oracle_flags,$(sut.engine)) --modules $(modules) \
	--outputs ../$(output) --timeout "$$TIMEOUT" "$$@"

define explain.settings
export COMPILE_TIMEOUT=$(COMPILE_TIMEOUT) SUT_FLAGS=$(call quote,$(sut.flags))
output=../$(output)
writes_wasm=yes
list_passes() { $(take_switches); $(or $(sut.list_passes),:); }
run_passes() { $(take_switches); $(or $(sut.run_passes),:); }
endef
$(file >lanes/$(lane).explain.sh,$(explain.settings))
