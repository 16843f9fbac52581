#include "lib/oracle/client.h"

#include "lib/base/child.h"
#include "lib/record/expectation.h"
#include "lib/record/trap.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct step left_out(struct step step)
{
	step.note = "skipped " NOT_ASKED;
	step.module = "";
	step.writes_state = false;
	return step;
}

/* A step that is tied to every group is never run, but may put the others in doubt. */
static const struct oracle *oracle_of(const struct assignment *assignments, const struct step *step)
{
	return step->group == EVERY_GROUP ? NULL : assignments[step->group].oracle;
}

static void run_command(const struct oracle *oracle, struct question question, const char *plan,
                        const char *results)
{
	LIST(const char *) command = {0};
	char *words = duplicate(oracle->command);
	for (char *rest = words, *word; (word = next_word(&rest, ' '));)
		APPEND(command, word);
	APPEND(command, "--modules");
	APPEND(command, question.modules);
	for (const char *const *flag = question.flags; *flag; flag++)
		APPEND(command, *flag);
	APPEND(command, NULL);

	posix_spawn_file_actions_t files;
	posix_spawn_file_actions_init(&files);
	posix_spawn_file_actions_addopen(&files, STDIN_FILENO, plan, O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, results, O_WRONLY | O_CREAT | O_TRUNC,
	                                 0666);
	pid_t child;
	int status;
	errno = posix_spawnp(&child, *command.at, &files, NULL, (char *const *)command.at, environ);
	if (errno || waitpid(child, &status, 0) < 0)
		die_of_errno(*command.at);
	if (status)
		die("the oracle %s failed: %s", oracle->name, describe_status(status));
	posix_spawn_file_actions_destroy(&files);
	free(command.at);
	free(words);
}

/* Words for a trap that are none of the spec's say nothing of its kind. */
static struct result lasting(struct result result)
{
	static struct map details;
	static struct text kinds;
	if (result.outcome == OUTCOME_TRAP) {
		text_clear(&kinds);
		trap_spell(&kinds, trap_kinds_possible(result.detail));
		result.detail = kinds.data;
	}
	return (struct result){result.number, result.outcome,    map_intern(&details, result.detail),
	                       result.cause,  result.cause_line, .doubt = "",
	                       .remedy = ""};
}

static bool is_for(const struct oracle *oracle, const struct assignment *assignments,
                   const struct step *step)
{
	return step->group == EVERY_GROUP || oracle_of(assignments, step) == oracle;
}

/* Fills in the results for this oracle's groups. */
static void ask_one(const struct oracle *oracle, struct question question,
                    const struct assignment *assignments, struct result *results)
{
	if (mkdir(question.scratch, 0777) && errno != EEXIST)
		die_of_errno(question.scratch);
	char *plan = format("%s/plan", question.scratch), *raw = format("%s/raw", question.scratch);
	const struct step *end = question.steps + question.count;
	FILE *out = create_file(plan);
	for (const struct step *step = question.steps; step < end; step++) {
		struct step asked = is_for(oracle, assignments, step) ? *step : left_out(*step);
		step_print(out, &asked);
	}
	close_file(out, plan);
	run_command(oracle, question, plan, raw);

	struct reader in = reader_open(raw);
	for (const struct step *step = question.steps; step < end; step++) {
		struct result result = result_of(&in, step->number);
		if (is_for(oracle, assignments, step))
			results[step->number] = lasting(result);
	}
	reader_end(&in);
	free(plan);
	free(raw);
}

static struct result unasked(const struct step *step)
{
	const char *note = *step->note ? step->note : left_out(*step).note;
	return lasting((struct result){step->number, note_outcome(note), .detail = note_reason(note)});
}

struct result *ask_assigned(struct question question, const struct assignment *assignments)
{
	struct result *results = allocate(question.count + 1, sizeof *results);
	for (uint32_t number = 1; number <= question.count; number++)
		results[number] = unasked(&question.steps[number - 1]);
	struct map asked = {0};
	for (const struct step *step = question.steps; step < question.steps + question.count; step++) {
		const struct oracle *oracle = oracle_of(assignments, step);
		if (oracle && !same(step->note, left_out(*step).note) && map_add(&asked, oracle->name))
			ask_one(oracle, question, assignments, results);
	}
	map_free(&asked);
	return results;
}

static bool offers_binary(const struct step *step)
{
	return offers_module(step->action) && !*step->note;
}

static struct assignment *assign_by_features(const struct oracle_list *list,
                                             struct question question)
{
	struct assignment *assignments = allocate(question.count + 1, sizeof *assignments);
	for (const struct step *step = question.steps; step < question.steps + question.count; step++) {
		if (step->group == EVERY_GROUP)
			continue;
		struct assignment *assignment = &assignments[step->group];
		if (offers_binary(step))
			assignment->features |= features_of_module(question.modules, step->module);
		assignment->oracle = next_oracle(list, NULL, assignment->features);
		if (!assignment->oracle)
			assignment->oracle = list->named.at;
	}
	return assignments;
}

static const char *doubt_of_features(const struct oracle *oracle, uint32_t features)
{
	uint32_t lacking = features & ~oracle->features.passed;
	uint32_t untested = lacking & oracle->features.untested;
	if (!lacking)
		return "";
	return untested
	           ? format("the assembler cannot read the oracles' test of %s", feature_name(untested))
	           : format("no oracle that can be used has passed the test of %s",
	                    feature_name(lacking));
}

static struct step *without_unknown_modules(struct question question,
                                            const struct assignment *assignments)
{
	struct step *steps = allocate(question.count + 1, sizeof *steps);
	for (size_t i = 0; i < question.count; i++) {
		struct step *step = memcpy(&steps[i], &question.steps[i], sizeof *step);
		const struct oracle *oracle = oracle_of(assignments, step);
		if (!oracle || !offers_binary(step))
			continue;
		uint32_t features = features_of_module(question.modules, step->module);
		if (oracle_knows(oracle, features))
			continue;
		step->note = note_of(OUTCOME_UNSUPPORTED, "%s", doubt_of_features(oracle, features));
		step->module = "";
	}
	return steps;
}

static bool is_unanswered(struct question question, struct result result)
{
	return (is_untried(result.outcome) && result.outcome != OUTCOME_SKIPPED) ||
	       result.outcome == OUTCOME_CRASH || (question.wants_deep_stack && is_exhaustion(result));
}

/* By the number of the group. */
static uint32_t *count_unanswered(struct question question, const struct result *results)
{
	uint32_t *counts = allocate(question.count + 1, sizeof *counts);
	for (const struct step *step = question.steps; step < question.steps + question.count; step++)
		if (step->group != EVERY_GROUP && !*step->note)
			counts[step->group] += is_unanswered(question, results[step->number]);
	return counts;
}

/* A later oracle takes a group over if it leaves less of it unanswered. */
static void try_later_oracle(const struct oracle *later, struct question question,
                             struct assignment *assignments, struct result *results)
{
	uint32_t *before = count_unanswered(question, results);
	struct assignment *tried = allocate(question.count + 1, sizeof *tried);
	for (size_t group = 0; group <= question.count; group++) {
		struct assignment now = assignments[group];
		if (before[group] && now.oracle && now.oracle < later && oracle_knows(later, now.features))
			tried[group] = (struct assignment){later, now.features};
	}
	struct result *others = ask_assigned(question, tried);
	uint32_t *then = count_unanswered(question, others);
	for (const struct step *step = question.steps; step < question.steps + question.count; step++)
		if (oracle_of(tried, step) && then[step->group] < before[step->group]) {
			assignments[step->group] = tried[step->group];
			results[step->number] = others[step->number];
		}
	free(then);
	free(others);
	free(tried);
	free(before);
}

static void explain_gaps(const struct oracle_list *list, struct question question,
                         const struct assignment *assignments, struct result *results)
{
	struct result *gaps = allocate(question.count + 1, sizeof *gaps);
	for (const struct step *step = question.steps; step < question.steps + question.count; step++) {
		struct result *result = &results[step->number];
		if (!oracle_of(assignments, step) || *step->note ||
		    !(is_unanswered(question, *result) || is_in_doubt(result) ||
		      result->outcome == OUTCOME_HANG))
			continue;
		struct assignment assignment = assignments[step->group];
		struct result *gap = &gaps[step->group];
		if (!gap->doubt) {
			gap->doubt = doubt_of_features(assignment.oracle, assignment.features);
			gap->remedy = oracle_remedy(list, assignment.features);
		}
		result->doubt = gap->doubt;
		result->remedy = gap->remedy;
	}
	free(gaps);
}

struct result *ask_oracles(const struct oracle_list *list, struct question question,
                           struct assignment **assignments)
{
	*assignments = assign_by_features(list, question);
	struct question known = question;
	struct step *steps = without_unknown_modules(question, *assignments);
	known.steps = steps;
	struct result *results = ask_assigned(known, *assignments);
	for (size_t i = 1; i < list->named.count; i++)
		try_later_oracle(&list->named.at[i], known, *assignments, results);
	explain_gaps(list, question, *assignments, results);
	free(steps);
	return results;
}
