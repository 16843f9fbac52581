# The settings of answer.sh, which has the oracles run a script outside any lane. It follows oracles.mk.
define answer.settings
declare -A engine_of=($(foreach name,$(lanes),[$(name)]=$(engine_of.$(name))))
graded='$(graded_engines)'
endef
$(file >lanes/answer.sh,$(answer.settings))
answer_key := $(call key,$(split_key) $(oracle_key),$(call with_filters,home/mk/source/answer.sh),--text-from lanes/answer.sh)
