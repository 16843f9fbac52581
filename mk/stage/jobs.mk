# Deals the scripts that lack a stamp into hands. Each hand has a job that splits its scripts, and
# then one in each lane. This follows the lanes, and sets `pending_scripts`.

# A lane's last stamp has the keys of all its stages. A script that was graded in company has no other.
lacking_stamp = $(foreach stamp,$(call absent,$(2:%=scripts/%/$1)),$(word 2,$(subst /, ,$(stamp))))
$(foreach lane,$(lanes),$(eval $(lane).pending := $$(call lacking_stamp,$($(lane).stamp),$$(call in_lane,$$(scripts)))))
pending_scripts := $(filter $(call lacking_stamp,$(split_stamp),$(scripts)) $(foreach lane,$(lanes),$($(lane).pending)),$(scripts))
stamps := $(foreach stamp,$(script_stamps),$(pending_scripts:%=scripts/%/$(stamp)))

# They are dealt like cards, so hands are of a size. There are eight for each core, so that all cores
# end together, and more if a hand would hold over fifty.
hand_of_each := $(if $(pending_scripts),$(shell count=$(words $(pending_scripts)) least=$$((8 * $${JOBS:-1})) && \
	hands=$$((count > 50 * least ? count / 50 : least)) && for ((i = 0; i < count; i++)); do echo $$((10000 + i % hands))/; done))
dealt := $(join $(hand_of_each),$(pending_scripts))
hands := $(patsubst %/,%,$(sort $(hand_of_each)))
hand = $(notdir $(filter $1/%,$(dealt)))

# $(call run_job,LANE,SCRIPTS): a recipe.
run_job = $(if $(strip $2),. home/mk/stage/job.sh '$1' $2)

split_jobs := $(hands:%=jobs/split/%)
$(split_jobs): jobs/split/%: | folders
	$(call run_job,,$(call hand,$*))

define add_lane_jobs
lane_jobs += $(hands:%=jobs/$(lane)/%)
$(hands:%=jobs/$(lane)/%): lane := $(lane)
$(hands:%=jobs/$(lane)/%): jobs/$(lane)/%: | jobs/split/% $($(lane).built_once)
	$(call run_job,$(lane),$(filter $(call hand,$*),$($(lane).pending)))
endef
lane_jobs :=
$(foreach lane,$(lanes),$(eval $(value add_lane_jobs)))

.PHONY: all-jobs $(split_jobs) $(lane_jobs)
all-jobs: | $(lane_stamps) $(lane_jobs)
$(call stamps_of,$(scripts)): | all-jobs
