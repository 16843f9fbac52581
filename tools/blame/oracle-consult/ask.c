/* One run of the oracle, on a plan and modules that are made for it. */
#include "blame/oracle-consult/inquiry.h"
#include "lib/base/child.h"
#include "lib/record/trap.h"
#include "lib/wasm/host/encode.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

struct loaded {
	struct bytes binary;
	const struct wasm_module *wasm;
	unsigned sites;
};

static const struct loaded *module_of(const struct inquiry *inquiry, const struct step *step)
{
	static struct map modules;
	struct loaded *module = map_get(&modules, step->module);
	if (!module) {
		map_set(&modules, step->module, module = allocate(1, sizeof *module));
		module->wasm = load_module(inquiry->modules, step->module, &module->binary);
		module->sites = module->wasm ? sites_in(module->wasm) : 0;
	}
	return module;
}

unsigned sites_of_group(const struct inquiry *inquiry, const struct group *group)
{
	unsigned sites = 0;
	FOR_EACH (matter, group->matters)
		if (*(*matter)->step->module && (*matter)->step->action == ACTION_INSTANTIATE)
			sites |= module_of(inquiry, (*matter)->step)->sites;
	return sites;
}

static bool is_plain(struct world world)
{
	return !world.refused_grows && world.nan_pattern == NANS_AS_THEY_COME && !world.is_shallow &&
	       !world.tears_stores;
}

/* Gives the step a module in the scratch folder. */
static void place_module(const struct inquiry *inquiry, struct step *step, struct world world)
{
	const struct loaded *module = module_of(inquiry, step);
	struct text rewritten = {0};
	if (module->sites && step->action == ACTION_INSTANTIATE)
		rewritten = rewrite(module->binary, module->wasm, world);
	step->module = format("world%" PRIu32, step->number);
	char *path = format("%s/%s.wasm", inquiry->scratch, step->module);
	write_file(path, rewritten.size ? text_bytes(&rewritten) : module->binary);
	free(path);
	free(rewritten.data);
}

/* A step that only reads is evidence too, of which grows were granted. */
static bool is_put(const struct matter *matter, const struct group *group, bool is_whole_script)
{
	const struct step *step = matter->step;
	if (matter->oracle.outcome == OUTCOME_HANG)
		return false;
	if (matter->is_asked || step->action == ACTION_REGISTER)
		return true;
	if (!is_whole_script && !ended_cleanly(matter->compiler.outcome))
		return false;
	return step->action == ACTION_INSTANTIATE || step->writes_state ||
	       (step->reads_state && group->sites & SITE_GROW);
}

/* The oracle always isolates, so this is how a step's writes are undone. */
static bool is_undone(const struct inquiry *inquiry, const struct matter *matter,
                      bool is_whole_script)
{
	return (inquiry->isolates && matter->step->is_assertion) ||
	       (!is_whole_script && !ended_cleanly(matter->compiler.outcome));
}

/* Returns the folder of its modules. */
static const char *write_plan(const struct inquiry *inquiry, const char *path, bool is_whole_script)
{
	struct step *steps = allocate(inquiry->plan.steps.count + 1, sizeof *steps);
	const char *left_out = note_of(OUTCOME_SKIPPED, "it was not asked");
	FOR_EACH (step, inquiry->plan.steps) {
		steps[step->number] = *step;
		steps[step->number].note = left_out;
		steps[step->number].writes_state = false;
	}
	bool rewrites = false;
	FOR_EACH (group, inquiry->groups)
		rewrites |= group->is_heard && !is_plain(group->world);
	FOR_EACH (group, inquiry->groups)
		for (size_t i = 0; group->is_heard && i < group->matters.count; i++) {
			const struct matter *matter = group->matters.at[i];
			struct step *step = &steps[matter->step->number];
			if (!is_put(matter, group, is_whole_script))
				continue;
			*step = *matter->step;
			step->is_assertion = is_undone(inquiry, matter, is_whole_script);
			if (rewrites && *step->module)
				place_module(inquiry, step, group->world);
		}

	FILE *out = create_file(path);
	FOR_EACH (step, inquiry->plan.steps)
		step_print(out, &steps[step->number]);
	close_file(out, path);
	free(steps);
	return rewrites ? inquiry->scratch : inquiry->modules;
}

static void run_oracle(const struct inquiry *inquiry, const char *modules, const char *plan,
                       const char *results)
{
	LIST(const char *) command = {0};
	for (char **word = inquiry->oracle; *word; word++)
		APPEND(command, *word);
	const char *flags[] = {"--advise",  "--isolate", "--timeout", inquiry->timeout,
	                       "--modules", modules,     NULL};
	for (size_t i = 0; i < COUNT(flags); i++)
		APPEND(command, flags[i]);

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
		die("the oracle failed: %s", describe_status(status));
	posix_spawn_file_actions_destroy(&files);
	free(command.at);
}

/* Whether the oracle is left with other writes than the compiler's code was. */
static bool parts_ways(const struct inquiry *inquiry, const struct group *group,
                       const struct matter *matter, struct result answer)
{
	const struct step *step = matter->step;
	if (!step->writes_state)
		return false;
	if (step->action == ACTION_INSTANTIATE && crashed_or_hung(matter->compiler.outcome))
		return step->import_count; /* an instantiation cannot be undone */
	if (is_undone(inquiry, matter, false))
		return false;
	return matter->oracle.outcome == OUTCOME_HANG ||
	       (is_exhaustion(answer) && !is_exhaustion(matter->compiler) && !group->world.is_shallow);
}

static void doubt_where_ways_part(const struct inquiry *inquiry, const struct group *group,
                                  struct result *answers)
{
	const struct step *parting = NULL;
	FOR_EACH (matter, group->matters) {
		const struct step *step = (*matter)->step;
		struct result *answer = &answers[step->number];
		if (parting && step->reads_state) {
			answer->cause = CAUSE_NOT_RUN;
			answer->cause_line = parting->line;
		} else if (parts_ways(inquiry, group, *matter, *answer)) {
			parting = step;
		}
	}
}

static struct result *ask(struct inquiry *inquiry, bool is_whole_script)
{
	char *plan = format("%s/plan", inquiry->scratch), *path = format("%s/raw", inquiry->scratch);
	run_oracle(inquiry, write_plan(inquiry, plan, is_whole_script), plan, path);

	static struct map details;
	static struct text kinds;
	struct result *answers = allocate(inquiry->plan.steps.count + 1, sizeof *answers);
	struct reader in = reader_open(path);
	FOR_EACH (step, inquiry->plan.steps) {
		struct result *answer = &answers[step->number];
		*answer = result_of(&in, step->number);
		if (answer->outcome == OUTCOME_TRAP) {
			text_clear(&kinds);
			trap_spell(&kinds, trap_kinds(answer->detail));
			answer->detail = kinds.data;
		}
		answer->detail = map_intern(&details, answer->detail);
		answer->place = answer->first_attempt = answer->doubt = answer->remedy = NULL;
	}
	if (record_next(&in, 1))
		die_at(in.name, in.line, "this result is for no step");
	FOR_EACH (group, inquiry->groups)
		if (group->is_heard && !is_whole_script)
			doubt_where_ways_part(inquiry, group, answers);
	free(plan);
	free(path);
	return answers;
}

struct result *ask_in_worlds(struct inquiry *inquiry)
{
	return ask(inquiry, false);
}

struct result *ask_with_whole_script(struct inquiry *inquiry)
{
	return ask(inquiry, true);
}
