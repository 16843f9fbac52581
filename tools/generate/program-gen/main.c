/* program-gen: reads a module; writes a script of calls for it, which have no expectations yet. */
#include "generate/program-gen/program.h"
#include "lib/record/directive.h"

#include <errno.h>

static const char usage[] =
    "usage: program-gen --source FOLDER --name NAME --script NAME --file NAME --to FILE\n"
    "                   --records FILE --trial FILE --samples FOLDER -- COMMAND...\n"
    "FOLDER has a script.wast that has been split. If that is one module, writes it with calls that\n"
    "reach much of it, and prints its progress. If calls follow the module, they are kept. After\n"
    "them, the script looks at the memory, the globals and the calls to the host.\n"
    "  --name NAME       of the user's file, for messages\n"
    "  --to FILE         gets the script\n"
    "  --records FILE    gets what is known of the calls, with the names --script and --file\n"
    "  --trial FILE      gets scripts, for which the command is to print the oracle's results. Where\n"
    "                    any oracle will do, the command also gets --compilers-first\n"
    "  --samples FOLDER  gets its results for a user's calls, with other bits in computed NaNs\n";

/* A look reads all of the memory and lists what has changed, so there may be fewer than calls. */
static uint32_t calls_per_look(struct choice choice, uint32_t actions)
{
	enum { BUDGET_OF_LOOKS = 500000000 };
	uint64_t calls = choice.calls.count,
	         of_one =
	             choice.trial.pages * FUEL_OF_COMPARED_PAGE + (uint64_t)actions * FUEL_OF_ANY_CALL,
	         period = 1 + (calls * of_one + choice.trial.changed_words * FUEL_OF_CHANGED_WORD) /
	                          BUDGET_OF_LOOKS;
	return (uint32_t)(calls && period > calls ? calls : period);
}

static void put_generated(struct text *out, struct bytes binary, struct calls_record *record,
                          FILE *records)
{
	seed_with("program");
	struct choice choice = choose_calls(record, records);
	struct text looks = {0};
	uint32_t period = calls_per_look(choice, put_looks(&looks, binary, "\n"));
	record->counts[COUNT_OF_CALLS_PER_LOOK] = period;

	text_put(
	    out,
	    ";; Written by wastgate. The module is on the next line, and the oracle has given each result.\n");
	put_providers(out);
	put_module(out, binary);
	text_printf(out, "\n%s", text_string(&looks));
	size_t left = choice.calls.count;
	FOR_EACH (call, choice.calls) {
		bool is_looked_at = --left % period == 0;
		if (!call->export->name.data)
			continue;
		put_fills(out, call);
		text_put(out, "(invoke ");
		put_string(out, call->export->name);
		put_arguments(out, call);
		text_printf(out, ")\n%s", is_looked_at ? text_string(&looks) : "");
	}
	free(looks.data);
}

/* All that is added goes on the line of what it follows, so the user's lines keep their numbers. */
static void put_decorated(struct text *out, struct bytes script, struct bytes binary,
                          const char *directives_path)
{
	struct reader directives = reader_open(directives_path);
	struct directive directive;
	directive_next(&directives, &directive);
	struct span module = directive.span;
	struct text looks = {0};
	put_looks(&looks, binary, " ");
	text_add(out, script.data, module.from);
	put_providers(out);
	put_module(out, binary);
	text_printf(out, " %s", text_string(&looks));
	size_t copied = module.to;
	for (size_t at = module.from; at < module.to; at++)
		text_put(out, script.data[at] == '\n' ? "\n" : "");
	while (directive_next(&directives, &directive)) {
		if (!uses_export(directive.action) && !is_host_action(directive.action))
			die_at(subject.name, directive.line, "only actions may follow a module's file");
		text_add(out, script.data + copied, directive.span.to - copied);
		copied = directive.span.to;
		if (directive.action == ACTION_INVOKE)
			text_printf(out, " %s", text_string(&looks));
	}
	text_add(out, script.data + copied, script.size - copied);
}

/* For wast-expect, which leaves open what differs between them. */
static void write_samples(const char *folder, struct bytes script, struct bytes binary,
                          const char *directives)
{
	enum { SAMPLES = 6 };
	for (uint32_t pattern = 1; pattern <= SAMPLES; pattern++) {
		struct text varied = instrumented_binary(binary, (struct probes){.nan_pattern = pattern}),
		            out = {0};
		if (!varied.size)
			refuse_subject();
		put_decorated(&out, script, text_bytes(&varied), directives);
		struct text results = ask_oracle(&out);
		write_file(format("%s/%" PRIu32, folder, pattern), text_bytes(&results));
		free(varied.data);
		free(out.data);
		free(results.data);
	}
}

int main(int argc, char **argv)
{
	const char *source = NULL, *name = NULL, *to = NULL, *records_path = NULL, *trial_path = NULL,
	           *samples = NULL;
	struct calls_record record = {0};
	char **command = parse_flags(argc, argv, usage,
	                             (struct flag[]){{"source", &source, NULL},
	                                             {"name", &name, NULL},
	                                             {"script", &record.script, NULL},
	                                             {"file", &record.file, NULL},
	                                             {"to", &to, NULL},
	                                             {"records", &records_path, NULL},
	                                             {"trial", &trial_path, NULL},
	                                             {"samples", &samples, NULL},
	                                             {0}});
	if (!source || !name || !record.script || !record.file || !to || !records_path || !trial_path ||
	    !samples || !command[0])
		die("needs every option, and a command; try --help");
	program_invocation_short_name = "wastgate";
	char *modules = format("%s/modules", source), *directives = format("%s/directives", modules);
	struct text error = read_file(format("%s/error", modules)), out = {0};
	if (error.size)
		die("%s%.*s", name, (int)strcspn(error.data, "\n"), error.data);
	struct reader in = reader_open(directives);
	struct directive module;
	if (!directive_next(&in, &module) || module.action != ACTION_INSTANTIATE)
		die("%s does not begin with a module", name);
	if (*module.note)
		die("%s: %s", name, note_reason(module.note));
	use_oracle(trial_path, command);
	read_subject(name, modules, module.name);

	FILE *records = create_file(records_path);
	struct text change = {0}, binary = with_state_exported(&change);
	record.change = text_string(&change);
	record.counts[COUNT_OF_MEMORIES] = subject.wasm->entities[KIND_MEMORY].count;
	record.are_made_up = !directive_next(&in, &module);
	if (record.are_made_up) {
		put_generated(&out, text_bytes(&binary), &record, records);
	} else {
		struct text script = read_file(format("%s/script.wast", source));
		put_decorated(&out, text_bytes(&script), text_bytes(&binary), directives);
		if (effects_in(subject.wasm) & OPEN_NAN)
			write_samples(samples, text_bytes(&script), text_bytes(&binary), directives);
	}
	calls_write(records, &record);
	close_file(records, records_path);
	write_file(to, text_bytes(&out));
	return 0;
}
