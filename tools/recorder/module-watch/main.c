/* module-watch: reads a module; writes what the recorder needs in order to watch it run. */
#include "recorder/module-watch/watch.h"

static const char usage[] =
    "usage: module-watch MODULE STEM\n"
    "Writes STEM.json, which describes the module's imports and exports; STEM.watched.wasm, a copy\n"
    "that tells the recorder what it touches; and STEM.hooks.wasm, through which it does so.\n"
    "Exits with 1, and prints why, if the module cannot be watched.\n";

static void write_beside(const char *stem, const char *suffix, struct text content)
{
	write_file(format("%s.%s", stem, suffix), text_bytes(&content));
}

int main(int argc, char **argv)
{
	char **operands = parse_flags(argc, argv, usage, (struct flag[]){{0}});
	if (!operands[0] || !operands[1])
		die("needs a module and a stem; try --help");
	struct text binary = read_file(operands[0]);
	struct wasm_module *module = module_read(text_bytes(&binary));
	const char *obstacle =
	    module ? obstacle_in(module) : "it has an encoding that wastgate cannot read";
	if (obstacle) {
		fputs(obstacle, stdout);
		return EXIT_DIFFERENT;
	}
	write_json(format("%s.json", operands[1]), describe(module));
	write_beside(operands[1], "hooks.wasm", make_hooks(module));
	add_watching(module);
	write_beside(operands[1], "watched.wasm", module_write(module));
	return 0;
}
