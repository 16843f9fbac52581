/*
 * Cases are reduced in waves, each of which knows the findings of those before it. A wave's size is
 * fixed, so that the findings do not depend on the machine.
 */
#include "findings/failure-group/case.h"

#include "lib/base/digest.h"

enum { WAVE = 8 };

static bool same_lane(const struct triage_case *a, const struct triage_case *b)
{
	return same(first_failure(a)->lane, first_failure(b)->lane);
}

/* Whether it has this shape, and fails in the same way. */
static bool is_like(const struct triage_case *each, const struct triage_case *model,
                    const struct shape *shape)
{
	const struct failure *own = first_failure(each), *other = first_failure(model);
	return same_lane(each, model) && same(own->symptom, other->symptom) &&
	       (*own->crash ? same(own->crash, other->crash) : same_shape(&each->excerpt, shape));
}

static bool blames_operator(const struct triage_case *each)
{
	return each->state == REDUCED && !*first_failure(each)->crash &&
	       is_one_operator(&each->reduced);
}

static char *suspects_of(const struct triage_case *each, case_list done)
{
	struct text suspects = {0};
	text_put(&suspects, "");
	FOR_EACH (earlier, done) {
		const char *name = (*earlier)->reduced.operators;
		if (same_lane(each, *earlier) && blames_operator(*earlier) &&
		    !*first_failure(each)->crash && has_word(each->excerpt.operators, name) &&
		    !has_word(suspects.data, name))
			text_printf(&suspects, suspects.size ? " %s" : "%s", name);
	}
	return suspects.data;
}

/* A listed failure matters only if it may make a finding known. */
static bool is_wanted(const struct triage_case *each, case_list done)
{
	if (!first_failure(each)->is_listed)
		return true;
	FOR_EACH (earlier, done) {
		const struct triage_case *found = *earlier;
		if (found->state == REDUCED && !found->is_known && same_lane(each, found) &&
		    !*first_failure(found)->crash &&
		    (is_within(&found->reduced, &each->excerpt) ||
		     is_within(&each->excerpt, &found->reduced)))
			return true;
	}
	return false;
}

/* One of the wave may well explain it. */
static bool should_wait(const struct triage_case *each, case_list wave)
{
	FOR_EACH (member, wave)
		if (is_like(each, *member, &(*member)->excerpt) ||
		    first_failure(each)->turn != first_failure(*member)->turn ||
		    first_failure(each)->is_listed != first_failure(*member)->is_listed)
			return true;
	return false;
}

static case_list choose_wave(case_list cases, case_list done, const char *folder)
{
	case_list wave = {0};
	FOR_EACH (item, cases) {
		struct triage_case *each = *item;
		if (wave.count == WAVE || each->state != WAITING || should_wait(each, wave) ||
		    !is_wanted(each, done))
			continue;
		each->suspects = suspects_of(each, done);
		each->result = format("%s/%s.%.8s", folder, first_failure(each)->case_name,
		                      *each->suspects ? digest_of(bytes_of(each->suspects)).hex : "alone");
		APPEND(wave, each);
	}
	return wave;
}

static void explain(struct triage_case *each, struct triage_case *explanation)
{
	each->state = explanation ? EXPLAINED : UNREPEATED;
	each->explanation = explanation;
	if (explanation)
		explanation->is_known |= first_failure(each)->is_listed;
}

static void read_result(struct triage_case *each, case_list done)
{
	char *shape = format("%s/reduced.shape", each->result),
	     *culprit = format("%s/culprit", each->result);
	each->state = UNREPEATED;
	if (shape_read(shape, &each->reduced)) {
		explain(each, each);
		each->state = REDUCED;
	} else if (!file_is_missing(culprit)) {
		struct text name = read_file(culprit);
		name.data[strcspn(name.data, "\n")] = '\0';
		for (size_t i = done.count; i--;)
			if (same_lane(each, done.at[i]) && blames_operator(done.at[i]) &&
			    same(done.at[i]->reduced.operators, name.data))
				explain(each, done.at[i]);
		free(name.data);
	}
	free(shape);
	free(culprit);
}

/* What has become of one case settles those that are like it. */
static void pass_on(struct triage_case *model, case_list cases)
{
	FOR_EACH (item, cases) {
		struct triage_case *each = *item;
		if (each->state == WAITING && model->explanation &&
		    (is_like(each, model, &model->excerpt) ||
		     is_like(each, model, &model->explanation->reduced)))
			explain(each, model->explanation);
		if (each->state == REDUCED && model->state == REDUCED && first_failure(model)->is_listed)
			each->is_known |=
			    same_lane(each, model) && (covers(each, model) || covers(model, each));
	}
}

case_list next_wave(case_list cases, const char *folder)
{
	case_list done = {0}, missing = {0};
	for (case_list wave; !missing.count && (wave = choose_wave(cases, done, folder)).count;) {
		FOR_EACH (member, wave) {
			char *mark = format("%s/done", (*member)->result);
			if (file_is_missing(mark))
				APPEND(missing, *member);
			free(mark);
		}
		for (size_t i = 0; !missing.count && i < wave.count; i++) {
			read_result(wave.at[i], done);
			APPEND(done, wave.at[i]);
		}
		for (size_t i = 0; !missing.count && i < wave.count; i++)
			pass_on(wave.at[i], cases);
		free(wave.at);
	}
	free(done.at);
	return missing;
}
