# The oracles in the place of a compiler, for checking the scripts themselves.
$(if $(oracles),,$(error check-expectations needs an oracle$(comma) so ORACLE cannot be none))
$(foreach name,$(filter sut.% lane.%,$(.VARIABLES)),$(eval undefine $(name)))
lane := oracle-$(subst $() ,-,$(strip $(oracles)))
lane.how := native
lane.note := the oracle runs the scripts, and no compiler is graded
lane.stamp := $(split_stamp)
lane.folder := modules
lane.key := $(split_key)
lane.execute := $(bin)/oracle-ask $(call oracle_flags,) --modules $(modules) -- "$$@"
include home/mk/stage/grade.mk
