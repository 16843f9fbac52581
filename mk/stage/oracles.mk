# The independent engines that give second opinions, and the results of generated calls. This follows
# pairs.mk and split.mk. It writes their list, lanes/oracles, and sets:
#
#   oracles        the names in ORACLE, or nothing for `none`
#   oracle_stamps  what must be made before one is asked
#   oracle_key     of all that their answers rest on
#   engine_of.NAME and tools_of_oracle.NAME, for each of them
oracles := $(call once_each,$(call choose,ORACLE,wabt none $(adapter_names) $(variants)))
$(if $(and $(filter none,$(oracles)),$(word 2,$(oracles))),$(error ORACLE cannot name both none and an oracle))
oracles := $(filter-out none,$(oracles))

oracle_records :=
oracle_stamps :=
oracle_identity :=
second_ways :=
tab := $(subst ,,	)
$(foreach graded,$(oracles),$(foreach role,named,$(eval include home/mk/stage/oracle.mk)))
$(foreach graded,$(sort $(second_ways)),$(foreach role,second-way,$(eval include home/mk/stage/oracle.mk)))
$(file >lanes/oracles,$(oracle_records)$(file <home/mk/sut/spare-oracles))
lane :=

oracle_key := $(call key,$(oracle_stamps),home/mk/stage/oracle-run.sh,--text-from lanes/oracles)

# $(call oracle_flags,ENGINES): for the filters that ask, while those engines are under test.
oracle_flags = --oracles $(top)/lanes/oracles --graded '$(strip $1)'

# $(call oracles_for,ENGINE): those that may judge it.
oracles_for = $(foreach name,$(oracles),$(if $(filter $1,$(engine_of.$(name))),,$(name)))
$(foreach engine,$(if $(oracles),$(graded_engines)),$(if $(strip $(call oracles_for,$(engine))),, \
	$(error $(oracles) cannot be the oracle for $(engine), its own engine: set ORACLE="$(oracles) wabt")))

# Every stage waits for `folders`, and any may ask an oracle.
folders: | $(oracle_stamps)
