/* failure-list: reads the names of graded scripts; writes their failures and compiler crashes. */
#include "lib/base/digest.h"
#include "lib/record/failure.h"
#include "lib/record/plan.h"

static const char usage[] =
    "usage: failure-list [OPTIONS] <SCRIPTS\n"
    "Reads 'lane key folder', where the key stands for all that grading in the lane depends on.\n"
    "Prints each failure, and each crash of the compiler on a valid module:\n"
    "  case lane folder number line symptom message module-key key blame intermittent doubt\n"
    "  remedy listed-path\n"
    "  --number N     only this directive\n"
    "  --generated    the scripts are a hunt's, where a call with no expectation may trap\n"
    "  --listed FILE  the failures that a baseline lists: lane folder line path\n"
    "  --only-listed  only those\n";

struct script {
	const char *lane, *key, *folder;
	struct plan plan;
	struct digest digest;
	struct map cases;
};

static const char *case_of(struct script *script, const struct step *step,
                           const struct failure *failure)
{
	const struct step *module = step->instance ? step->instance : step;
	char *likeness = format("%" PRIu32 " %" PRIu32 " %s %d %d %d %s", module->number,
	                        same(failure->symptom, CRASH_OF_COMPILER) ? 0 : step->export,
	                        failure->symptom, failure->blame, failure->is_intermittent,
	                        *failure->listed_path != 0, failure->message);
	if (!map_get(&script->cases, likeness))
		map_set(&script->cases, likeness,
		        format("%s.%s." SHORT_DIGEST ".%" PRIu32, script->lane, script->key,
		               script->digest.hex, step->number));
	const char *name = map_get(&script->cases, likeness);
	free(likeness);
	return name;
}

static void list_failure(struct script *script, uint32_t number,
                         const struct verdict_record *verdict, const char *listed_path)
{
	if (!script->plan.steps.count) {
		plan_read(&script->plan, format("%s/modules/plan", script->folder));
		script->digest = digest_file(format("%s/script.wast", script->folder));
	}
	if (number > script->plan.steps.count)
		die("%s has more verdicts than steps", script->folder);
	const struct step *step = &script->plan.steps.at[number - 1];
	/* A module that is meant to be refused cannot be reduced. */
	if (is_compiler_bug(verdict) &&
	    (step->action == ACTION_VALIDATE || step->action == ACTION_LINK))
		return;

	bool has_crashed = verdict->kind == COMPILER_CRASH;
	char *message = message_of(verdict);
	struct failure failure = {
	    .lane = script->lane,
	    .folder = script->folder,
	    .number = number,
	    .line = verdict->line,
	    .symptom = symptom_of(verdict),
	    .message = message,
	    .module_key = verdict->module_key,
	    .key = verdict->key,
	    .blame = has_crashed ? BLAME_MISCOMPILE : verdict->blame,
	    .is_intermittent = verdict->is_intermittent,
	    .doubt = verdict->doubt,
	    .remedy = verdict->remedy,
	    .listed_path = listed_path,
	};
	failure.case_name = case_of(script, step, &failure);
	failure_write(stdout, &failure);
	free(message);
}

/* Paths, by "LANE FOLDER LINE". */
static struct map read_listed(const char *path)
{
	struct map listed = {0};
	for (struct reader in = reader_open(path); record_next(&in, 4);)
		map_set(&listed, format("%s %s %s", in.field[0], in.field[1], in.field[2]),
		        duplicate(in.field[3]));
	return listed;
}

static const char *path_if_listed(const struct map *listed, const struct script *script,
                                  uint32_t line)
{
	char *place = format("%s %s %" PRIu32, script->lane, script->folder, line);
	const char *path = map_get(listed, place);
	free(place);
	return path;
}

int main(int argc, char **argv)
{
	const char *number = NULL, *listed_file = NULL;
	bool is_generated = false, only_listed = false;
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"number", &number, NULL},
	                            {"generated", NULL, &is_generated},
	                            {"listed", &listed_file, NULL},
	                            {"only-listed", NULL, &only_listed},
	                            {0}});
	uint64_t only = number ? flag_number("number", number) : 0;
	struct map listed = listed_file ? read_listed(listed_file) : (struct map){0};

	for (struct reader in = reader_open(NULL); record_next(&in, 3);) {
		struct script script = {.lane = in.field[0], .key = in.field[1], .folder = in.field[2]};
		struct reader rows = reader_open(format("%s/%s.results/rows", script.folder, script.lane));
		while (record_next(&rows, 1)) {
			struct verdict_record verdict = verdict_read(&rows);
			bool has_failed = verdict_of(verdict.kind) == FAIL || verdict.kind == COMPILER_CRASH;
			if (!has_failed || (only && rows.line != only) ||
			    (is_generated && is_unanswered_trap(&verdict)))
				continue;
			const char *path = path_if_listed(&listed, &script, verdict.line);
			if (path || !only_listed)
				list_failure(&script, (uint32_t)rows.line, &verdict, path ? path : "");
		}
	}
	close_file(stdout, "records");
	return 0;
}
