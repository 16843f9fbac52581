#include "findings/wast-reduce/print.h"

#include "findings/wast-reduce/layout.h"
#include "lib/base/command.h"

struct printer {
	const char *command[8]; /* to which the module's path is added */
	bool keeps_types;
	const char *path;
};

static bool put_printed_fields(struct text *out, struct bytes binary, const void *context)
{
	struct printer printer = *(const struct printer *)context;
	if (!*printer.command) {
		put_binary_fields(out, binary);
		return true;
	}
	size_t words = 0;
	while (printer.command[words])
		words++;
	write_file(printer.command[words] = printer.path, binary);
	struct text text, errors;
	return run_to_end((char *const *)printer.command, &text, &errors) &&
	       lay_out_fields(out, text_bytes(&text), printer.keeps_types);
}

/* One with no command prints in binary, and whatever then comes of the script. */
static bool print_with(const struct printer *printer, const struct reduction *reduced)
{
	struct text script = {0};
	size_t directives = put_trial(&script, &reduced->trial, put_printed_fields, printer);
	struct trial printed = {.fate = GRADED};
	if (directives)
		printed.verdict = grade_text(&script, directives, reduced->cure.needs);
	bool is_fit = directives && (!*printer->command || fails_alike(&printed, &reduced->trial));
	if (is_fit)
		printf(";; %s\n%s", printed.verdict.reason, script.data);
	free(script.data);
	return is_fit;
}

/* Text is assembled again, and may then lose what the bug needs. The plainest that keeps it wins.
 */
void print_reduced(const struct reduction *reduced, struct printing printing)
{
	const struct printer printers[] = {
	    {.command = {printing.wasm2wat, "--enable-all", "--fold-exprs", "--generate-names",
	                 "--inline-exports", "--no-check"}},
	    {.command = {printing.wasm_tools, "print", "--fold-instructions", "--name-unnamed"}},
	};
	for (size_t i = 0; i < 2 * COUNT(printers); i++) {
		struct printer printer = printers[i / 2];
		printer.keeps_types = i % 2;
		printer.path = printing.scratch;
		if (*printer.command && **printer.command && print_with(&printer, reduced))
			return;
	}
	print_with(&(struct printer){0}, reduced);
}
