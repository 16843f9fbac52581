#include "findings/failure-group/avoid.h"

#include "findings/failure-group/likeness.h"
#include "lib/base/digest.h"

/* A finding that keeps coming back is avoided harder, up to this many times. */
enum { MOST_TIMES = 6 };

/* In hunt-gen's words, and without those that it cannot leave out. */
static char *avoidable_plumbing(const struct shape *shape)
{
	struct text avoidable = {0};
	text_put(&avoidable, "");
	word_list plumbing = words_in(shape->plumbing);
	FOR_EACH (word, plumbing)
		if (parameters_in(*word))
			add_word(&avoidable, parameters_in(*word) > 8 ? "params<=14" : "");
		else if (!strstr(*word, ":i32"))
			add_word(&avoidable, *word);
	free(plumbing.at);
	return avoidable.data;
}

static void put_record(struct text *records, const struct evidence *bug, const char *operators,
                       const char *path)
{
	char *plumbing = avoidable_plumbing(&bug->shape),
	     *words = format("%s %s %s", operators, plumbing, bug->shape.traits),
	     *shape_path = format("%s." SHORT_DIGEST, path, digest_of(bytes_of(words)).hex);
	shape_save(shape_path, &(struct shape){0, 0, operators, plumbing, bug->shape.traits});
	const char *cures = bug->cure.cures;
	text_printf(records, "%s\t%s\t%.*s\n", bug->failure->lane, shape_path, (int)strcspn(cures, " "),
	            cures);
	free(plumbing), free(words), free(shape_path);
}

/* An operator that is wrong only in company mostly stands for all of its family that take its type.
 */
static void avoid(struct text *records, const struct evidence *bug, const char *path)
{
	struct text particular = {0};
	word_list operators = words_in(bug->shape.operators);
	FOR_EACH (name, operators)
		add_word(&particular, is_carrier(&bug->shape, *name) ? "" : *name);
	const struct operation *lone =
	    is_one_operator(&bug->shape) ? NULL : operation_named(text_string(&particular));
	if (!lone || after(lone->family, "vector"))
		put_record(records, bug, particular.size ? particular.data : bug->shape.operators, path);
	else
		FOR_EACH_OPERATION (other)
			if (same(other->family, lone->family) && *other->takes == *lone->takes)
				put_record(records, bug, other->name, path);
	free(particular.data), free(operators.at);
}

void write_avoided(const struct triage *triage, finding_list findings, const char *path)
{
	struct text records = {0};
	FOR_EACH (listed, triage->short_listed)
		avoid(&records, &(*listed)->excerpt, path);
	FOR_EACH (finding, findings) {
		size_t times = 0;
		FOR_EACH (each, finding->cases)
			if ((*each)->result && times++ < MOST_TIMES)
				avoid(&records, &reduced_for(*each)->reduced, path);
	}
	write_file(path, bytes_of(text_string(&records)));
}
