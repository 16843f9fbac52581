/* result-canon: reads raw results; writes them again, each in its one spelling. */
#include "lib/record/effects.h"
#include "lib/record/import-call.h"
#include "lib/record/result.h"
#include "lib/record/trap.h"
#include "lib/record/value.h"
#include "lib/silicon/wrap.h"

static const char usage[] =
    "usage: result-canon [--kindless] [RAW-RESULTS]\n"
    "Spells values and kinds of trap in one way, whatever ran the code. Reads and prints:\n"
    "  number outcome detail [cause place]\n"
    "  --kindless  the engine does not name kinds of trap, so words that are not known mean any\n"
    "\n"
    "usage: result-canon --manifest FILE --raw FILE --side sut|reference [--seed]\n"
    "                    [--engine-json TEXT] --out FILE\n"
    "Wraps the id and value on each line from a corpus runner as gae-diff/results@1.\n"
    "  --seed              flip bit 0 of the control; refused for the reference\n"
    "  --engine-json TEXT  says what ran the corpus\n";

static void spell_values(struct text *out, const struct reader *in, const char *values)
{
	char *copy = duplicate(values), *list = copy;
	for (char *word; (word = next_word(&list, ' '));) {
		struct typed_value value;
		if (!value_parse(word, &value))
			die_at(in->name, in->line, "'%s' is not a value", word);
		text_put(out, out->size ? " " : "");
		value_spell(out, value);
	}
	free(copy);
}

static void canon_results(const char *path, bool is_kindless)
{
	struct text detail = {0};
	struct result result;
	for (struct reader in = reader_open(path); result_next(&in, &result);) {
		text_clear(&detail);
		if (result.outcome == OUTCOME_RETURN && !is_effect(result.detail) &&
		    !is_import_call(result.detail))
			spell_values(&detail, &in, result.detail);
		else if (result.outcome == OUTCOME_TRAP && (is_kindless || trap_kinds(result.detail)))
			trap_spell(&detail, trap_kinds(result.detail));
		else
			text_put(&detail, result.detail);
		result.detail = detail.data;
		result_write(stdout, &result);
	}
	close_file(stdout, "records");
}

int main(int argc, char **argv)
{
	bool is_kindless = false;
	struct wrapping job = {0};
	char **operands = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"kindless", NULL, &is_kindless},
	                                              {"manifest", &job.manifest, NULL},
	                                              {"raw", &job.raw, NULL},
	                                              {"side", &job.side, NULL},
	                                              {"seed", NULL, &job.seed},
	                                              {"engine-json", &job.engine, NULL},
	                                              {"out", &job.out, NULL},
	                                              {0}});
	bool wraps = job.manifest || job.raw || job.side || job.seed || job.engine || job.out;
	if (wraps && (is_kindless || operands[0]))
		die("cannot read a script's results and a manifest's at once; try --help");
	if (wraps)
		wrap_results(job);
	else
		canon_results(operands[0], is_kindless);
	return 0;
}
