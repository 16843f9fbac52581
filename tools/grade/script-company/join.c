/* Plans are joined, and not scripts, since in a plan no name can reach another script's module. */
#include "grade/script-company/company.h"
#include "lib/record/plan.h"
#include "lib/wasm/stand-in.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* A script that fails is graded twice, which for a larger one would cost more than it saves. */
enum { MOST_BYTES_OF_SCRIPT = 64 << 10 };

struct joining {
	struct map offered, valid; /* the modules so far */
	struct text all_names, valid_names;
	FILE *directives, *plan;
	uint32_t count;
};

static bool is_small(const char *script)
{
	struct stat status;
	return !stat(format("%s/script.wast", script), &status) &&
	       status.st_size <= MOST_BYTES_OF_SCRIPT;
}

/* The host's memory and table, the records of stand-ins and a recording are one for the whole plan.
 */
static bool shares_state(const struct step *step)
{
	bool shares = step->group == SPECTEST || step->group == EVERY_GROUP || step->is_recorded;
	for (uint32_t i = 0; i < step->import_count; i++)
		shares |= step->imports[i].export == STAND_IN;
	return shares || is_host_action(step->action);
}

static bool is_fit(const char *script, struct plan *plan)
{
	if (!is_small(script) || file_exists(format("%s/modules/switches", script)))
		return false;
	plan_read(plan, format("%s/modules/plan", script));
	FOR_EACH (step, plan->steps)
		if (shares_state(step))
			return false;
	for (struct reader in = reader_open(format("%s/modules/directives", script));;) {
		struct directive directive;
		if (!directive_next(&in, &directive))
			return plan->steps.count;
		if (after(directive.imports, HOSTED))
			plan->steps.count = 0;
	}
}

/* An adapter may give other flags for a module that is only meant to be refused. */
static bool disagrees_on_validity(const struct joining *joining, const struct plan *plan)
{
	FOR_EACH (step, plan->steps)
		if (compiles_module(step->action) && map_get(&joining->offered, step->module) &&
		    !map_get(&joining->valid, step->module) != (step->action == ACTION_VALIDATE))
			return true;
	return false;
}

static void add_module(struct joining *joining, const struct step *step)
{
	if (!compiles_module(step->action) || !*step->module)
		return;
	if (map_add(&joining->offered, step->module))
		text_printf(&joining->all_names, "%s\n", step->module);
	if (step->action != ACTION_VALIDATE && map_add(&joining->valid, step->module))
		text_printf(&joining->valid_names, "%s\n", step->module);
}

static void link_module(const char *script, const char *company, const char *module)
{
	char *to = format("%s/modules/%s.wasm", company, module);
	if (symlink(format("../../../%s/modules/%s.wasm", script, module), to) && errno != EEXIST)
		die_of_errno(to);
}

static void add_member(struct company *company, struct joining *joining, const char *script,
                       struct plan *plan)
{
	uint32_t first = joining->count;
	/* A step names earlier ones by pointer, and those have their new numbers by then. */
	FOR_EACH (step, plan->steps) {
		step->number += first;
		step->group += first;
		step_print(joining->plan, step);
		add_module(joining, step);
		if (*step->module)
			link_module(script, company->folder, step->module);
	}
	struct reader in = reader_open(format("%s/modules/directives", script));
	for (struct directive directive; directive_next(&in, &directive);) {
		directive.number += first;
		directive.instance += directive.instance ? first : 0;
		directive_print(joining->directives, &directive);
	}
	APPEND(company->members, (struct member){script, first, (uint32_t)plan->steps.count});
	joining->count += (uint32_t)plan->steps.count;
}

static char *path_in(const struct company *company, const char *name)
{
	return format("%s/modules/%s", company->folder, name);
}

static void write_members(const struct company *company)
{
	struct text records = {0};
	FOR_EACH (member, company->members)
		text_printf(&records, "%s\t%" PRIu32 "\t%" PRIu32 "\n", member->folder, member->first,
		            member->count);
	write_file(path_in(company, "members"), text_bytes(&records));
}

void company_read_members(struct company *company)
{
	for (struct reader in = reader_open(path_in(company, "members")); record_next(&in, 3);)
		APPEND(company->members, (struct member){duplicate(in.field[0]), record_number(&in, 1),
		                                         record_number(&in, 2)});
}

bool company_join(struct company *company, char *const *scripts, size_t least)
{
	static LIST(struct applicant {
		const char *script;
		struct plan plan;
	}) applicants;
	for (; *scripts; scripts++) {
		struct applicant applicant = {.script = *scripts};
		if (is_fit(*scripts, &applicant.plan))
			APPEND(applicants, applicant);
	}
	if (applicants.count < least)
		return false;

	struct joining joining = {.directives = create_file(path_in(company, "directives")),
	                          .plan = create_file(path_in(company, "plan"))};
	FOR_EACH (applicant, applicants)
		if (!disagrees_on_validity(&joining, &applicant->plan))
			add_member(company, &joining, applicant->script, &applicant->plan);
	close_file(joining.directives, "the company's directives");
	close_file(joining.plan, "the company's plan");
	write_file(path_in(company, "all"), text_bytes(&joining.all_names));
	write_file(path_in(company, "valid"), text_bytes(&joining.valid_names));
	write_members(company);
	return true;
}
