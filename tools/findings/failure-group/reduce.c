/*
 * Cases are reduced in waves, each of which knows the findings of those before it. A wave's size is
 * fixed, so that the findings do not depend on the machine.
 */
#include "findings/failure-group/jobs.h"
#include "findings/failure-group/lanes.h"
#include "findings/failure-group/likeness.h"

#include "findings/lib/sweep.h"
#include "lib/base/digest.h"

enum { WAVE = 8 };
/* Once so many cases of a module in a row have come to one bug, its like cases are put down to
 * that. */
enum { TELLING_RUN = 3 };

static bool is_listed(const struct triage_case *each)
{
	return *first_failure(each)->listed_path;
}

/* What a guess needs. It never makes a failure known. */
static bool fail_in_one_way(const struct triage_case *a, const struct triage_case *b)
{
	return same_lane_and_symptom(first_failure(a), first_failure(b)) &&
	       same_cure(&a->excerpt.cure, &b->excerpt.cure) && is_listed(a) == is_listed(b);
}

static bool are_siblings(const struct triage_case *a, const struct triage_case *b)
{
	return fail_in_one_way(a, b) &&
	       same(first_failure(a)->module_key, first_failure(b)->module_key);
}

static bool are_twins(const struct triage_case *a, const struct triage_case *b)
{
	return fail_in_one_way(a, b) && same_shape(&a->excerpt.shape, &b->excerpt.shape);
}

static bool crash_alike(const struct failure *a, const struct failure *b)
{
	return same_lane_and_symptom(a, b) && is_crash_with_words(a);
}

/* A flag for wast-reduce that names the findings which this failure may be, or nothing. */
static char *name_findings(const struct triage *triage, const struct evidence *own,
                           bool as_suspects)
{
	struct text flag = {0};
	text_put(&flag, "");
	FOR_EACH (earlier, triage->done) {
		const struct evidence *found = &(*earlier)->reduced;
		if ((*earlier)->state != REDUCED || !same_lane_and_symptom(own->failure, found->failure) ||
		    !same_cure(&own->cure, &found->cure))
			continue;
		if (!as_suspects || (is_one_operator(&found->shape) &&
		                     has_word(own->shape.operators, found->shape.operators) &&
		                     !same(own->failure->symptom, CRASH_OF_COMPILER)))
			text_printf(&flag, "%s%s",
			            flag.size     ? ","
			            : as_suspects ? " --suspects "
			                          : " --findings ",
			            (*earlier)->result);
	}
	return flag.data;
}

/* The folder is named for the flags, so work that was done with the same ones is taken up again. */
static char *add_unless_done(const char *job, const char *stem, const char *operands,
                             const char *flags)
{
	char *result = format("%s.%.8s", stem, *flags ? digest_of(bytes_of(flags)).hex : "alone"),
	     *mark = format("%s/done", result);
	if (file_is_missing(mark))
		add_job(format("%s %s %s%s", job, result, operands, flags));
	free(mark);
	return result;
}

static void add_reduction(const struct triage *triage, struct triage_case *each)
{
	const struct failure *failure = first_failure(each);
	char *stem = format("%s/%s", triage->folder, failure->case_name),
	     *operands = format("%s %s %" PRIu32 " --cure %s.cure", failure->lane, failure->folder,
	                        failure->number, stem),
	     *suspects = name_findings(triage, &each->excerpt, true),
	     *findings = name_findings(triage, &each->excerpt, false),
	     *flags = format("%s%s%s", suspects, findings,
	                     may_be_security_matter(failure) ? " --keep-symptom" : "");
	each->result = add_unless_done("reduce", stem, operands, flags);
	free(stem), free(operands), free(suspects), free(findings), free(flags);
}

/* One of the wave may well explain it. */
static bool should_wait(const struct triage_case *each, case_list wave)
{
	FOR_EACH (member, wave)
		if (are_twins(each, *member) || are_siblings(each, *member) ||
		    crash_alike(first_failure(each), first_failure(*member)))
			return true;
	return false;
}

static case_list choose_wave(const struct triage *triage)
{
	case_list wave = {0};
	FOR_EACH (each, triage->cases)
		if (wave.count < WAVE && (*each)->state == WAITING && !should_wait(*each, wave))
			APPEND(wave, *each);
	return wave;
}

static void explain(struct triage_case *each, struct triage_case *explanation)
{
	each->state = EXPLAINED;
	each->explanation = explanation;
}

/* The reducer may have named an earlier finding as the cause. */
static void read_cause(const struct triage *triage, struct triage_case *each, const char *result)
{
	char *path = format("%s/cause", result);
	if (!file_is_missing(path)) {
		struct text name = read_file(path);
		name.data[strcspn(name.data, "\n")] = '\0';
		FOR_EACH (earlier, triage->done)
			if (same((*earlier)->result, name.data))
				explain(each, *earlier);
		free(name.data);
	}
	free(path);
}

static void read_reduced(struct triage_case *each)
{
	struct evidence *reduced = &each->reduced;
	struct failure *failure = allocate(1, sizeof *failure);
	struct reader in = reader_open(format("%s/reduced.failure", each->result));
	if (!failure_next(&in, failure))
		die("%s has no failure", in.name);
	reader_end(&in);
	*reduced = (struct evidence){failure, .cure = UNKNOWN_CURE};
	cure_read(format("%s/reduced.cure", each->result), &reduced->cure);
	const char *path = format("%s/reduced.shape", each->result);
	if (!shape_read(path, &reduced->shape)) {
		struct excerpt script =
		    excerpt_cut(format("%s/modules", each->result), failure->number, true);
		/* What a reduction has left is needed, even if no action uses it. */
		if (!reduced->cure.is_known)
			sweep_for_action(&script);
		reduced->shape = shape_of(&script);
		shape_save(path, &reduced->shape);
		excerpt_free(&script);
	}
	each->state = REDUCED;
}

static void read_result(struct triage *triage, struct triage_case *each)
{
	each->state = UNREPEATED;
	if (file_is_missing(format("%s/reduced.wast", each->result)))
		read_cause(triage, each, each->result);
	else
		read_reduced(each);
	FOR_EACH (earlier, triage->done)
		if (each->state == REDUCED && (*earlier)->state == REDUCED &&
		    is_same_bug(&each->reduced, &(*earlier)->reduced) &&
		    (*earlier)->reduced.shape.size <= each->reduced.shape.size)
			explain(each, *earlier);
	APPEND(triage->done, each);
}

/* Whether the latest cases of its module, itself included, have all come to the same bug. */
static bool ends_telling_run(const struct triage *triage, struct triage_case *model)
{
	size_t run = 0;
	FOR_EACH (each, triage->done)
		if (are_siblings(*each, model))
			run = reduced_for(*each) &&
			              is_same_bug(&reduced_for(*each)->reduced, &reduced_for(model)->reduced)
			          ? run + 1
			          : 0;
	return run >= TELLING_RUN;
}

/*
 * What has become of one case settles those that are like it. Two excerpts may look alike and fail
 * in different parts, so a hunt, which might then call both known, goes only by a crash's words.
 */
static void explain_the_like(const struct triage *triage, struct triage_case *model)
{
	if (!reduced_for(model))
		return;
	const struct evidence *found = &reduced_for(model)->reduced;
	bool is_telling = ends_telling_run(triage, model);
	FOR_EACH (item, triage->cases) {
		struct triage_case *each = *item;
		if (each->state != WAITING && each->state != PASSED_OVER)
			continue;
		if (crash_alike(first_failure(each), found->failure) ||
		    (!triage->is_hunt &&
		     (are_twins(each, model) || (is_telling && are_siblings(each, model) &&
		                                 resembles(&found->shape, &each->excerpt.shape)))))
			explain(each, model);
	}
}

/* A case that was reduced before some operator was known to be wrong may still be due to it. */
static void try_later_suspects(struct triage *triage)
{
	char **results = allocate(triage->done.count + 1, sizeof *results);
	for (size_t i = 0; i < triage->done.count; i++) {
		struct triage_case *each = triage->done.at[i];
		if (each->state != REDUCED || is_one_operator(&each->reduced.shape))
			continue;
		char *suspects = name_findings(triage, &each->reduced, true),
		     *operands = format("%s %s", first_failure(each)->lane, each->result);
		if (*suspects)
			results[i] = add_unless_done("try_suspects", each->result, operands, suspects);
		free(suspects), free(operands);
	}
	run_jobs();
	for (size_t i = 0; i < triage->done.count; i++) {
		if (results[i])
			read_cause(triage, triage->done.at[i], results[i]);
		free(results[i]);
	}
	free(results);
}

static void probe_the_waiting(const struct triage *triage)
{
	case_list waiting = {0};
	FOR_EACH (each, triage->cases)
		if ((*each)->state == WAITING)
			APPEND(waiting, *each);
	probe_cases(triage, waiting);
	free(waiting.at);
}

void reduce_cases(struct triage *triage)
{
	probe_the_waiting(triage);
	for (case_list wave; (wave = choose_wave(triage)).count; free(wave.at)) {
		FOR_EACH (member, wave)
			add_reduction(triage, *member);
		run_jobs();
		FOR_EACH (member, wave)
			read_result(triage, *member);
		FOR_EACH (member, wave)
			explain_the_like(triage, *member);
	}
	try_later_suspects(triage);
}
