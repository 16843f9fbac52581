# One compiler on one target. This file is included once for each pair that exists.
include home/mk/stage/adapter.mk
$(if $(lacking),$(error $(lacking)))

lane.tools := $(sut.compiler) $(sut.finish_tools)
lane.note := $(sut.note)
include home/mk/stage/compiler.mk
include home/mk/stage/$(if $(filter wasm,$(target)),optimiser-lane,$(if $(sut.driver),driver,object-lane)).mk
include $(if $(sut.driver),home/mk/stage/trap-words.mk) home/mk/stage/grade.mk $(if $(tries_switches),home/mk/stage/switches.mk)
