/* oracle-exec: reads a plan; runs it on WABT's interpreter and writes raw results. */
#include "blame/oracle-exec/oracle.h"
#include "lib/base/child.h"
#include "lib/oracle/features.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static const char usage[] =
    "usage: oracle-exec --program PATH --modules FOLDER --scratch FOLDER --directives FILE\n"
    "                   [OPTIONS] <PLAN\n"
    "Runs each step on WABT's interpreter, which owes nothing to the compiler under test. Prints:\n"
    "  number outcome detail cause place\n"
    "  --program PATH       spectest-interp\n"
    "  --offered FLAGS      those that its --help has for proposals\n"
    "  --scratch FOLDER     is created, and is the only place written to\n"
    "  --directives FILE    tells a limit of WABT's from an ending that the script wants\n"
    "  --features FILE      its verdicts on features.wast, once there are any: what it failed is off\n" SESSION_USAGE;

/* Links are not followed, since a program may act on the name that it is called by. */
static char *from_anywhere(const char *program)
{
	if (*program == '/' || !strchr(program, '/'))
		return duplicate(program);
	char *here = getcwd(NULL, 0);
	if (!here)
		die_of_errno("the working directory");
	char *path = format("%s/%s", here, program);
	free(here);
	return path;
}

/* WABT mangles some paths, so it is given none. */
static void enter(const char *folder)
{
	char *path = format("%s/", folder);
	for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		if (mkdir(path, 0777) && errno != EEXIST)
			die_of_errno(path);
	}
	if (chdir(path))
		die_of_errno(folder);
	free(path);
}

/* A flag for a draft changes the rules for other modules too, so not all are given. */
static void enable(struct command *command, const char *offered, uint32_t enabled)
{
	for (enum proposal proposal = 0; proposal < PROPOSALS; proposal++) {
		char *flag = format("--enable-%s", proposal_names[proposal]);
		if (enabled & ONLY(proposal) && strstr(offered, flag))
			APPEND(*command, flag);
		else
			free(flag);
	}
}

int main(int argc, char **argv)
{
	static struct oracle oracle;
	static struct session session = {
	    .run = run_batch_on_oracle, .engine = &oracle, .loads_modules = true};
	const char *program = NULL, *modules = NULL, *scratch = NULL;
	const char *directives = NULL, *features = NULL, *offered = "";
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"program", &program, NULL},
	                            {"modules", &modules, NULL},
	                            {"scratch", &scratch, NULL},
	                            {"directives", &directives, NULL},
	                            {"features", &features, NULL},
	                            {"offered", &offered, NULL},
	                            SESSION_FLAGS(session),
	                            {0}});
	if (!program || !modules || !scratch || !*scratch || !directives)
		die("needs --program, --modules, --scratch and --directives; try --help");
	oracle.marker = make_marker();
	oracle.spectest = make_silent_spectest();
	plan_read(&session.plan, NULL);
	uint32_t enabled =
	    features && file_exists(features) ? features_read(features).passed : EVERY_FEATURE;
	if (session.plan.steps.count && session.plan.steps.at->is_recorded)
		enabled |= ONLY(PROPOSAL_EXCEPTIONS); /* for its players */
	oracle.tasks = make_tasks(&session.plan, modules, directives);

	char *path = from_anywhere(program);
	enter(scratch);
	/* Output that was still in a buffer would put a crash or a hang at the wrong step. */
	APPEND(oracle.command, "stdbuf");
	APPEND(oracle.command, "-oL");
	APPEND(oracle.command, path);
	enable(&oracle.command, offered, enabled);
	APPEND(oracle.command, SCRIPT_FILE);
	APPEND(oracle.command, NULL);
	session_run(&session);
	session_print(&session, stdout);
	close_file(stdout, "records");
	return 0;
}
