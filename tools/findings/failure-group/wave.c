/*
 * Cases are reduced in waves, each of which knows the findings of those before it. A wave's size is
 * fixed, so that the findings do not depend on the machine.
 */
#include "findings/failure-group/likeness.h"

#include "lib/base/digest.h"

enum { WAVE = 8 };

/* Whether it has this shape, and fails in the same way. */
static bool is_like(const struct triage_case *each, const struct failure *model,
                    const struct shape *shape)
{
	return same_lane_and_symptom(first_failure(each), model) &&
	       (is_crash_with_words(model) || same_shape(&each->excerpt, shape));
}

/* Whether it shows one operator to be wrong, in the way that the failure is. */
static bool is_suspect_for(const struct failure *failure, const struct triage_case *each)
{
	return each->state == REDUCED && is_one_operator(&each->reduced) &&
	       same_lane_and_symptom(failure, shown_failure(each)) &&
	       !same(failure->symptom, CRASH_OF_COMPILER);
}

static char *suspects_in(const struct shape *shape, const struct failure *failure, case_list done)
{
	struct text suspects = {0};
	text_put(&suspects, "");
	FOR_EACH (earlier, done) {
		const char *name = (*earlier)->reduced.operators;
		if (is_suspect_for(failure, *earlier) && has_word(shape->operators, name) &&
		    !has_word(suspects.data, name))
			text_printf(&suspects, " %s", name);
	}
	return suspects.data;
}

static char *result_folder(const char *stem, const char *suspects)
{
	return format("%s.%.8s", stem, *suspects ? digest_of(bytes_of(suspects)).hex : "alone");
}

static bool is_done(const char *result)
{
	char *mark = format("%s/done", result);
	bool is_there = !file_is_missing(mark);
	free(mark);
	return is_there;
}

/* One of the wave may well explain it. */
static bool should_wait(const struct triage_case *each, case_list wave)
{
	FOR_EACH (member, wave)
		if (is_like(each, first_failure(*member), &(*member)->excerpt) ||
		    each->turn != (*member)->turn)
			return true;
	return false;
}

/* Adds a job for each member that has no result yet. */
static case_list choose_wave(struct triage *triage, case_list done)
{
	case_list wave = {0};
	FOR_EACH (item, triage->cases) {
		struct triage_case *each = *item;
		if (wave.count == WAVE || each->state != WAITING || should_wait(each, wave))
			continue;
		const struct failure *failure = first_failure(each);
		char *folder = format("%s/%s", triage->folder, failure->case_name);
		each->suspects = suspects_in(&each->excerpt, failure, done);
		each->result = result_folder(folder, each->suspects);
		if (!is_done(each->result))
			text_printf(&triage->jobs, "reduce %s %s %s %" PRIu32 "%s\n", each->result,
			            failure->lane, failure->folder, failure->number, each->suspects);
		APPEND(wave, each);
		free(folder);
	}
	return wave;
}

static void explain(struct triage_case *each, struct triage_case *explanation)
{
	each->state = EXPLAINED;
	each->explanation = explanation;
}

/* The culprit is the suspect whose right values make the script pass. */
static void read_culprit(struct triage_case *each, const char *result, case_list done)
{
	char *path = format("%s/culprit", result);
	if (!file_is_missing(path)) {
		struct text name = read_file(path);
		const struct failure *failure = shown_failure(each);
		name.data[strcspn(name.data, "\n")] = '\0';
		for (size_t i = done.count; i--;)
			if (is_suspect_for(failure, done.at[i]) &&
			    same(done.at[i]->reduced.operators, name.data))
				explain(each, done.at[i]);
		free(name.data);
	}
	free(path);
}

static void read_result(struct triage_case *each, case_list done)
{
	char *shape = format("%s/reduced.shape", each->result),
	     *failure = format("%s/reduced.failure", each->result);
	each->state = shape_read(shape, &each->reduced) ? REDUCED : UNREPEATED;
	if (each->state == REDUCED) {
		struct reader in = reader_open(failure);
		if (!failure_next(&in, &each->reduced_failure) || record_next(&in, 1))
			die("%s is not one failure", failure);
	} else {
		read_culprit(each, each->result, done);
	}
	free(shape);
	free(failure);
}

/*
 * What has become of one case settles those that are like it. Two excerpts of one shape may fail in
 * different parts, so a hunt, which might then call both known, does not go by that.
 */
static void explain_the_like(const struct triage *triage, struct triage_case *model)
{
	const struct triage_case *reduced = reduced_for(model);
	FOR_EACH (item, triage->cases) {
		struct triage_case *each = *item;
		if (!reduced || (each->state != WAITING && each->state != PASSED_OVER))
			continue;
		if (is_same_bug(first_failure(each), &each->excerpt, shown_failure(reduced),
		                &reduced->reduced) ||
		    (!triage->is_hunt && is_like(each, first_failure(model), &model->excerpt)))
			explain(each, model);
	}
}

/* A case that was reduced before some operator was known to be wrong may still be due to it. */
static void try_later_suspects(struct triage *triage, case_list done)
{
	FOR_EACH (item, done) {
		struct triage_case *each = *item;
		if (each->state != REDUCED || is_one_operator(&each->reduced))
			continue;
		char *suspects = suspects_in(&each->reduced, shown_failure(each), done),
		     *result = result_folder(each->result, suspects);
		if (*suspects && !is_done(result))
			text_printf(&triage->jobs, "try_suspects %s %s %s/reduced.wast%s\n", result,
			            first_failure(each)->lane, each->result, suspects);
		else
			read_culprit(each, result, done);
		free(suspects);
		free(result);
	}
}

void reduce_cases(struct triage *triage)
{
	case_list done = {0};
	for (case_list wave; (wave = choose_wave(triage, done)).count && !triage->jobs.size;) {
		FOR_EACH (member, wave) {
			read_result(*member, done);
			APPEND(done, *member);
		}
		FOR_EACH (member, wave)
			explain_the_like(triage, *member);
		free(wave.at);
	}
	if (!triage->jobs.size)
		try_later_suspects(triage, done);
	free(done.at);
}
