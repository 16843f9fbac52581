#include "findings/failure-group/avoid.h"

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

static char *record_for(const struct evidence *bug, const char *path)
{
	struct shape shape = bug->shape;
	char *plumbing = avoidable_plumbing(&shape),
	     *words = format("%s %s %s", shape.operators, plumbing, shape.traits),
	     *shape_path = format("%s." SHORT_DIGEST, path, digest_of(bytes_of(words)).hex);
	shape.plumbing = plumbing;
	shape_save(shape_path, &shape);
	const char *cures = bug->cure.cures;
	char *record =
	    format("%s\t%s\t%.*s\n", bug->failure->lane, shape_path, (int)strcspn(cures, " "), cures);
	free(plumbing), free(words), free(shape_path);
	return record;
}

void write_avoided(const struct triage *triage, finding_list findings, const char *path)
{
	struct text records = {0};
	FOR_EACH (listed, triage->short_listed)
		text_put(&records, record_for(&(*listed)->excerpt, path));
	FOR_EACH (finding, findings) {
		size_t times = 0;
		FOR_EACH (each, finding->cases)
			if ((*each)->result && times++ < MOST_TIMES)
				text_put(&records, record_for(&reduced_for(*each)->reduced, path));
	}
	write_file(path, bytes_of(text_string(&records)));
}
