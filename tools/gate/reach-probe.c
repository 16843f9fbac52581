/* reach-probe: reads a lane's results; writes the steps that it ran, for a module that marks its
 * blocks. */
#include "lib/base/digest.h"
#include "lib/record/directive.h"
#include "lib/record/reach.h"
#include "lib/record/result.h"
#include "lib/wasm/host/names.h"
#include "lib/wasm/instrument/instrument.h"

static const char usage[] =
    "usage: reach-probe --modules FOLDER [--to FOLDER] [OPTIONS] <RESULTS\n"
    "The first folder has the directives and modules of a script for one module. Prints the records of\n"
    "that module's reach, with no block marked yet. Exits with 1 if there is nothing to run.\n"
    "  --to FOLDER     gets a copy of the module that marks its blocks, and 'directives': those that\n"
    "                  the lane ran, and then reads of the marks, whose results are for reach-count\n"
    "  --fuel AMOUNT   leave out what would cost an interpreter more than so many instructions\n"
    "  --most-steps N  and all but the first so many of those directives\n";

enum { FUEL_OF_DIRECTIVE = 5000, FUEL_OF_ARGUMENT_BYTE = 100 };

/* It is the script's last, unless it has the name that the recorder gives, since helpers may
 * follow. */
static struct directive find_subject(const char *path)
{
	struct directive subject = {.name = "", .note = "", .identifier = ""};
	struct reader in = reader_open(path);
	for (struct directive next; !same(subject.identifier, "module") && directive_next(&in, &next);)
		if (next.action == ACTION_INSTANTIATE)
			subject = directive_copy(next);
	return subject;
}

static void describe(struct reach *reach, const struct wasm_module *module,
                     const struct probe_map *map)
{
	struct bytes *names = function_names(module);
	FOR_EACH (each, map->functions) {
		uint32_t index = each->function;
		APPEND(reach->functions,
		       (struct reach_function){
		           index, (uint32_t)wasm_entity(module, KIND_FUNCTION, index)->code.size,
		           each->count,
		           names[index].data ? escape(names[index]) : format("function %" PRIu32, index)});
	}
	FOR_EACH (export, module->exports)
		if (export->kind == KIND_FUNCTION)
			APPEND(reach->exports, (struct reach_export){export->index, escape(export->name)});
	free(names);
}

/* 0 for no limit. */
struct limits {
	uint64_t fuel, steps;
};

struct copier {
	FILE *out;
	struct directive subject;
	struct limits limits;
	uint32_t count;    /* of the directives that are written */
	uint32_t instance; /* the subject's new number, or 0 if the lane did not make it */
	uint64_t fuel;     /* that it costs to pass them to an engine */
	uint32_t end_line; /* of the first that is past the limits, or 0 */
};

/* A look runs none of the module's code. */
static bool is_run_again(enum action action, enum outcome outcome)
{
	bool is_look = action == ACTION_GET || (is_host_action(action) && action != ACTION_FILL);
	return !is_look && (ended_cleanly(outcome) || outcome == OUTCOME_ACCEPTED);
}

static bool is_past_limits(struct copier *copier, const struct directive *next)
{
	struct limits limits = copier->limits;
	copier->fuel += FUEL_OF_DIRECTIVE + FUEL_OF_ARGUMENT_BYTE * strlen(next->arguments);
	return (limits.fuel && copier->fuel > limits.fuel / 2) ||
	       (limits.steps && copier->count == limits.steps);
}

static void copy_what_ran(struct copier *copier, const char *path, const char *module)
{
	struct reader in = reader_open(path), results = reader_open(NULL);
	LIST(uint32_t) new_numbers = {0}; /* 0 for one that is left out */
	APPEND(new_numbers, 0);
	for (struct directive directive; directive_next(&in, &directive);) {
		if (directive.number != new_numbers.count || directive.instance > directive.number)
			die_at(in.name, in.line, "this directive is out of order");
		bool is_copied =
		    is_run_again(directive.action, result_of(&results, directive.number).outcome);
		APPEND(new_numbers, is_copied ? copier->count + 1 : 0);
		if (!is_copied || (directive.instance && !new_numbers.at[directive.instance]))
			continue;
		if (is_past_limits(copier, &directive)) {
			copier->end_line = directive.line;
			break;
		}
		if (directive.number == copier->subject.number) {
			directive.name = module;
			copier->instance = copier->count + 1;
		}
		directive.number = ++copier->count;
		directive.instance = new_numbers.at[directive.instance];
		directive_print(copier->out, &directive);
	}
	free(new_numbers.at);
}

static void read_global(struct copier *copier, const char *export)
{
	struct directive get = copier->subject;
	get.number = ++copier->count;
	get.keyword = action_names[get.action = ACTION_GET];
	get.instance = copier->instance;
	get.name = export;
	get.arguments = get.identifier = "";
	get.imports = same(get.imports, RECORDED) ? RECORDED : "";
	get.expected = "success";
	directive_print(copier->out, &get);
}

/* Returns the name of its file. */
static char *write_probed(struct wasm_module *module, const struct probe_map *map, bool has_fuel,
                          const char *folder)
{
	for (size_t i = 0; i < map->marks.count; i++)
		add_export(module, bytes_of(format(MARKS_EXPORT "%zu", i)), KIND_GLOBAL, map->marks.at[i]);
	if (has_fuel)
		add_export(module, bytes_of(EVENTS_EXPORT), KIND_GLOBAL, map->events);
	struct text binary = module_write(module);
	char *name = format(MODULE_NAME, digest_of(text_bytes(&binary)).hex);
	write_file(format("%s/%s.wasm", folder, name), text_bytes(&binary));
	free(binary.data);
	return name;
}

/* False if there is nothing to run. */
static bool probe(struct reach *reach, const char *modules, const char *to, struct limits limits)
{
	char *directives = format("%s/directives", modules);
	uint64_t fuel = limits.fuel;
	struct copier copier = {.subject = find_subject(directives), .limits = limits};
	struct bytes binary;
	const struct wasm_module *original = *copier.subject.name && !*copier.subject.note
	                                         ? load_module(modules, copier.subject.name, &binary)
	                                         : NULL;
	struct wasm_module *module = original ? module_read(binary) : NULL;
	struct probe_map map;
	reach->module = *copier.subject.name ? copier.subject.name : "-";
	reach->gap = "wastgate cannot read its code";
	if (!module || !instrument(module, (struct probes){.marks_blocks = true, .fuel = fuel}, &map))
		return false;
	describe(reach, original, &map);
	reach->gap = "this lane needs an ORACLE to measure it";
	if (!to)
		return false;

	char *path = format("%s/directives", to);
	copier.out = create_file(path);
	copy_what_ran(&copier, directives, write_probed(module, &map, fuel, to));
	for (size_t i = 0; i < map.marks.count; i++)
		read_global(&copier, format(MARKS_EXPORT "%zu", i));
	if (fuel)
		read_global(&copier, EVENTS_EXPORT);
	close_file(copier.out, path);
	reach->gap =
	    copier.end_line
	        ? format("only the calls before line %" PRIu32 " could be measured", copier.end_line)
	        : "";
	return copier.instance && map.blocks;
}

int main(int argc, char **argv)
{
	const char *modules = NULL, *to = NULL, *fuel = "0", *steps = "0";
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"modules", &modules, NULL},
	                            {"to", &to, NULL},
	                            {"fuel", &fuel, NULL},
	                            {"most-steps", &steps, NULL},
	                            {0}});
	if (!modules)
		die("needs --modules; try --help");
	static struct reach reach;
	bool has_work =
	    probe(&reach, modules, to,
	          (struct limits){flag_number("fuel", fuel), flag_number("most-steps", steps)});
	reach_write(stdout, &reach);
	close_file(stdout, "records");
	return has_work ? 0 : EXIT_DIFFERENT;
}
