# Works out `pairs`: each word of SUT with each word of TARGET that its adapter has, as SUT/TARGET.
# An optimiser has its one target, `wasm`, whatever TARGET says. `graded_engines` has their engines.
$(foreach name,$(variants),$(if $(filter $(name),$(adapter_names)), \
	$(error $(name).sut cannot be set, since $(name) is an adapter; give the variant another name)))
$(foreach name,$(variants),$(if $(filter-out $(adapter_names),$(or $(value VARIANT_$(subst -,_,$(name))_SUT),none)), \
	$(error $(name).sut names no adapter; choose from: $(adapter_names))))

$(if $(strip $(value SUT)),,$(error name the compiler to grade with SUT=; choose from: $(adapter_names) $(variants)))
suts := $(call once_each,$(call choose,SUT,$(adapter_names) $(variants)))
targets := $(call once_each,$(call choose,TARGET,$(call names_in,home/mk/target/*.mk)))

pairs :=
graded_engines :=
any_lane_validates :=
define try_pair
include home/mk/stage/adapter.mk
$(graded).targets := $(sut.targets)
paired := $(filter wasm $(target),$(sut.targets))
ifneq ($(paired),)
pairs := $(call once_each,$(pairs) $(paired:%=$(graded)/%))
graded_engines := $(sort $(graded_engines) $(sut.engine))
any_lane_validates := $(or $(any_lane_validates),$(sut.validates),$(sut.driver))
endif
endef
$(foreach graded,$(suts),$(foreach target,$(targets),$(eval $(value try_pair))))

# $(call must_pair,VARIABLE,OTHER VARIABLE): a list in wastgate.mk may name more than a typed one pairs with.
is_typed = $(filter $1,$(WASTGATE_TYPED) $(WASTGATE_RECALLED))
must_pair = $(or $(call is_typed,$1),$(if $(and $(pairs),$(filter $1,$(WASTGATE_SET)),$(call is_typed,$2)),,yes))
$(foreach graded,$(if $(call must_pair,SUT,TARGET),$(suts)),$(if $(filter $(graded)/%,$(pairs)),, \
	$(error $(graded) has no target $(strip $(targets)); choose from: $($(graded).targets))))
$(foreach target,$(if $(and $(filter-out %/wasm,$(pairs)),$(call must_pair,TARGET,SUT)),$(targets)),$(if $(filter %/$(target),$(pairs)),, \
	$(error $(strip $(suts)) has no target $(target); choose from: $(sort $(foreach graded,$(suts),$($(graded).targets))))))
