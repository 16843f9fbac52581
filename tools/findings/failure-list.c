/* failure-list: reads the names of graded scripts; writes their miscompiles and compiler crashes.
 */
#include "lib/base/digest.h"
#include "lib/record/failure.h"
#include "lib/record/plan.h"

static const char usage[] =
    "usage: failure-list [OPTIONS] <SCRIPTS\n"
    "Reads 'lane key folder', where the key stands for all that grading in the lane depends on.\n"
    "Prints each miscompile, and each crash of the compiler on a valid module:\n"
    "  case lane folder number symptom crash module-key key standing turn\n"
    "  --number N     only this directive\n"
    "  --first        only the first of each module, since later ones may just follow from it\n"
    "  --listed FILE  only those at its records 'lane folder line', with the standing 'listed'\n";

struct choice {
	uint64_t number;
	bool wants_first;
	bool wants_listed;
	struct map listed;
};

struct script {
	const char *lane, *key, *folder;
	struct plan plan;
	struct digest digest;
	struct map cases;
};

/* NULL for one that is not wanted. */
static const char *case_of(struct script *script, const struct step *step, const char *symptom,
                           bool wants_first)
{
	const struct step *module = step->instance ? step->instance : step;
	char *group = wants_first || same(symptom, "compiler-crash")
	                  ? format("%" PRIu32, module->number)
	                  : format("%" PRIu32 " %" PRIu32 " %s", module->number, step->export, symptom);
	bool is_first = !map_get(&script->cases, group);
	if (is_first)
		map_set(&script->cases, group,
		        format("%s.%s." SHORT_DIGEST ".%" PRIu32, script->lane, script->key,
		               script->digest.hex, step->number));
	const char *name = map_get(&script->cases, group);
	free(group);
	return is_first || !wants_first ? name : NULL;
}

static void list_failure(struct script *script, uint32_t number,
                         const struct verdict_record *verdict, const struct choice *choice)
{
	if (!script->plan.steps.count) {
		plan_read(&script->plan, format("%s/modules/plan", script->folder));
		script->digest = digest_file(format("%s/script.wast", script->folder));
	}
	if (number > script->plan.steps.count)
		die("%s has more verdicts than steps", script->folder);
	const struct step *step = &script->plan.steps.at[number - 1];
	if (step->action == ACTION_VALIDATE || step->action == ACTION_LINK)
		return;
	bool has_crashed = verdict->kind == COMPILER_CRASH;
	const char *symptom = has_crashed ? "compiler-crash" : symptom_name(verdict->symptom);
	const char *name = case_of(script, step, symptom, choice->wants_first);
	if (!name)
		return;
	char *crash = without_numbers(has_crashed ? verdict->reason : "");
	failure_write(stdout,
	              &(struct failure){name, script->lane, script->folder, number, symptom, crash,
	                                verdict->module_key, verdict->key, 0, choice->wants_listed});
	free(crash);
}

static bool is_chosen(const struct choice *choice, const struct script *script, size_t number,
                      uint32_t line)
{
	if (!choice->wants_listed)
		return !choice->number || number == choice->number;
	char *place = format("%s %s %" PRIu32, script->lane, script->folder, line);
	bool is_listed = map_get(&choice->listed, place);
	free(place);
	return is_listed;
}

static void read_listed(struct choice *choice, const char *path)
{
	choice->wants_listed = true;
	for (struct reader in = reader_open(path); record_next(&in, 3);)
		map_add(&choice->listed, format("%s %s %s", in.field[0], in.field[1], in.field[2]));
}

int main(int argc, char **argv)
{
	static struct choice choice;
	const char *number = NULL, *listed = NULL;
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"number", &number, NULL},
	                            {"first", NULL, &choice.wants_first},
	                            {"listed", &listed, NULL},
	                            {0}});
	choice.number = number ? flag_number("number", number) : 0;
	if (listed)
		read_listed(&choice, listed);

	for (struct reader in = reader_open(NULL); record_next(&in, 3);) {
		struct script script = {.lane = in.field[0], .key = in.field[1], .folder = in.field[2]};
		struct reader rows = reader_open(format("%s/%s.results/rows", script.folder, script.lane));
		while (record_next(&rows, 1)) {
			struct verdict_record verdict = verdict_read(&rows);
			if (is_compiler_bug(&verdict) && is_chosen(&choice, &script, rows.line, verdict.line))
				list_failure(&script, (uint32_t)rows.line, &verdict, &choice);
		}
	}
	close_file(stdout, "records");
	return 0;
}
