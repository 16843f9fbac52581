/* program-gen: reads a module; writes a script of calls for it, which have no expectations yet. */
#include "generate/program-gen/program.h"
#include "lib/record/directive.h"

#include <errno.h>

static const char usage[] =
    "usage: program-gen --source FOLDER --name NAME --script NAME --file NAME --reach FILE\n"
    "                   --probe FILE --samples FOLDER -- COMMAND...\n"
    "FOLDER has a script.wast that has been split. If that is one module, prints it with calls that\n"
    "reach much of it. If calls follow the module, they are kept. After each, the script looks at\n"
    "the memory, the globals and the calls to the host.\n"
    "  --name NAME    of the user's file, for messages\n"
    "  --reach FILE   gets a record of what the calls reach, with the names --script and --file\n"
    "  --probe FILE   gets scripts, for which the command is to print the oracle's results\n"
    "  --samples FOLDER  gets its results for a user's calls, with other bits in computed NaNs\n";

static void put_generated(struct text *out, struct reach *reach)
{
	seed_with("program");
	call_list calls = choose_calls(reach);
	static struct text change;
	struct text binary = with_state_exported(&change), looks = {0};
	reach->change = change.data;
	put_looks(&looks, text_bytes(&binary), "\n");

	text_put(
	    out,
	    ";; Written by wastgate. The module is on the next line, and the oracle has given each result.\n");
	put_providers(out);
	put_module(out, text_bytes(&binary));
	text_printf(out, "\n%s", text_string(&looks));
	struct text target = {0};
	put_string(&target, subject.memory);
	FOR_EACH (call, calls) {
		if (!call->export->name.data)
			continue;
		put_fills(out, call, target.data);
		text_put(out, "(invoke ");
		put_string(out, call->export->name);
		put_arguments(out, call);
		text_printf(out, ")\n%s", text_string(&looks));
	}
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
	const char *source = NULL, *name = NULL, *reach_path = NULL, *probe_path = NULL,
	           *samples = NULL;
	struct reach reach = {0};
	char **command = parse_flags(argc, argv, usage,
	                             (struct flag[]){{"source", &source, NULL},
	                                             {"name", &name, NULL},
	                                             {"script", &reach.script, NULL},
	                                             {"file", &reach.file, NULL},
	                                             {"reach", &reach_path, NULL},
	                                             {"probe", &probe_path, NULL},
	                                             {"samples", &samples, NULL},
	                                             {0}});
	if (!source || !name || !reach.script || !reach.file || !reach_path || !probe_path ||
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
	use_oracle(probe_path, command);
	read_subject(name, modules, module.name);

	FILE *reach_file = create_file(reach_path);
	struct text records = read_file(directives),
	            script = read_file(format("%s/script.wast", source));
	if (strchr(records.data, '\n')[1]) {
		struct text change = {0}, binary = with_state_exported(&change);
		put_decorated(&out, text_bytes(&script), text_bytes(&binary), directives);
		if (effects_in(subject.wasm) & OPEN_NAN)
			write_samples(samples, text_bytes(&script), text_bytes(&binary), directives);
	} else {
		put_generated(&out, &reach);
		reach_write(reach_file, &reach);
	}
	close_file(reach_file, reach_path);
	fwrite(out.data, 1, out.size, stdout);
	close_file(stdout, "the script");
	return 0;
}
