/* driver-exec: reads a plan; has a driver run it on its engine, and writes raw results. */
#include "grade/driver-exec/batch.h"
#include "grade/driver-exec/call.h"
#include "grade/driver-exec/offer.h"
#include "grade/driver-exec/process.h"
#include "lib/base/record.h"
#include "lib/base/tool.h"

#include <errno.h>
#include <sys/stat.h>

static const char usage[] =
    "usage: driver-exec --modules FOLDER [OPTIONS] -- DRIVER... <PLAN\n"
    "Runs each step on an engine that loads its own code. Prints:\n"
    "  number outcome detail cause place\n"
    "  --scratch FOLDER     is created, and gets the requests and the modules of our making (.)\n"
    "  --passes TYPES       that the driver takes besides i32 and i64, with spaces between\n"
    "  --links-by-name      name each import and export by the numbers in the requests\n"
    "  --warms-up           take each step on other instances of the same modules first\n"
    "  --emulated           the driver runs under QEMU, so start it afresh after some memories\n"
    "  --compiled FILE      what compile-each printed, if the modules were compiled beforehand\n"
    "  --validates          that compiler claims to refuse invalid modules\n"
    "  --compile-timeout SECONDS  for one module (300)\n"
    "  --only NUMBER        run this step and what it rests on\n" SESSION_USAGE "\n"
    "usage: driver-exec --describe [--back-end NAME] -- DRIVER...\n"
    "Prints the engine's name and version. It is an error if it runs another back end.\n"
    "\n"
    "usage: driver-exec --save FILE --module FILE -- DRIVER...\n"
    "Has the engine save its code for a module as an ELF file. The status is 1 if it cannot.\n"
    "\n"
    "usage: driver-exec --write-spectest [--scratch FOLDER]\n"
    "Writes the modules that stand for spectest, for compiling beforehand. Prints their paths.\n";

static void choose_types(struct driver *driver, const char *types)
{
	driver->passes[I32] = driver->passes[I64] = true;
	char *names = duplicate(types);
	for (char *rest = names, *name; (name = next_word(&rest, ' '));) {
		int type = find_name(name, request_types, COUNT(request_types));
		if (type < 0)
			die("--passes takes f32, f64, v128, funcref, externref and exnref, not '%s'", name);
		driver->passes[type] = true;
	}
	free(names);
}

/* The words of the last answer, or NULL unless all are `ok`. */
static char *ask(struct requests *requests)
{
	struct process process = process_start(requests);
	struct answer answer = {.outcome = OUTCOME_RETURN, .words = ""};
	bool is_ok = true;
	for (size_t i = 0; is_ok && i < requests->list.count; i++)
		is_ok = process_await(&process, i + 1, NULL, &answer) && answer.outcome == OUTCOME_RETURN;
	char *words = is_ok ? tool_words(answer.words, NULL) : NULL;
	const char *ending = process_end(&process);
	if (!is_ok && ending)
		fprintf(stderr, "the driver ended with %s\n", ending);
	requests_free(requests);
	return words;
}

static void describe(const struct driver *driver, const char *wanted)
{
	struct requests requests = {.driver = driver};
	request_add(&requests, DESCRIBE, SCRIPT_MODULE);
	char *version = ask(&requests);
	const char *back_end = next_word(&version, ' ');
	if (!version)
		die("the driver does not describe its back end and its engine");
	if (*wanted && !same(back_end, wanted))
		die("%s was asked for %s, but runs %s", version, wanted, back_end);
	puts(version);
}

static bool save(const struct driver *driver, const char *module, const char *path)
{
	struct requests requests = {.driver = driver};
	text_printf(request_add(&requests, COMPILE, SCRIPT_MODULE), " %s", module);
	text_printf(request_add(&requests, SAVE, SCRIPT_MODULE), " %s", path);
	return ask(&requests);
}

static void run_plan(struct driver *driver, struct session *session, const char *compiled)
{
	plan_read(&session->plan, NULL);
	session->loads_modules = !compiled;
	driver->is_compiled_beforehand = compiled;
	if (compiled)
		plan_read_compiled(&session->plan, compiled);
	find_instances(driver, &session->plan);
	plan_calls(driver, &session->plan);
	session_run(session);
	session_print(session, stdout);
}

int main(int argc, char **argv)
{
	static struct driver driver = {.scratch = "."};
	static struct session session = {.run = run_batch_on_driver, .engine = &driver};
	const char *passes = "", *compiled = NULL, *compile_timeout = "300", *only = "0";
	const char *back_end = "", *saved = NULL, *module = NULL;
	bool describes = false, writes_spectest = false;
	driver.command = parse_flags(argc, argv, usage,
	                             (struct flag[]){{"modules", &driver.modules, NULL},
	                                             {"scratch", &driver.scratch, NULL},
	                                             {"passes", &passes, NULL},
	                                             {"links-by-name", NULL, &driver.links_by_name},
	                                             {"warms-up", NULL, &driver.warms_up},
	                                             {"emulated", NULL, &driver.is_emulated},
	                                             {"compiled", &compiled, NULL},
	                                             {"validates", NULL, &session.validates},
	                                             {"compile-timeout", &compile_timeout, NULL},
	                                             {"only", &only, NULL},
	                                             SESSION_FLAGS(session),
	                                             {"describe", NULL, &describes},
	                                             {"back-end", &back_end, NULL},
	                                             {"save", &saved, NULL},
	                                             {"module", &module, NULL},
	                                             {"write-spectest", NULL, &writes_spectest},
	                                             {0}});
	choose_types(&driver, passes);
	driver.compile_timeout = flag_seconds("compile-timeout", compile_timeout);
	session.only = (uint32_t)flag_number("only", only);
	if (mkdir(driver.scratch, 0777) && errno != EEXIST)
		die_of_errno(driver.scratch);

	if (writes_spectest)
		printf("%s\n%s\n", offer_spectest(&driver, false).path, offer_spectest(&driver, true).path);
	else if (!driver.command || !driver.command[0])
		die("needs a driver's command; try --help");
	else if (describes)
		describe(&driver, back_end);
	else if (saved && module)
		return save(&driver, module, saved) ? 0 : EXIT_DIFFERENT;
	else if (driver.modules)
		run_plan(&driver, &session, compiled);
	else
		die("needs --modules; try --help");
	close_file(stdout, "records");
	return 0;
}
