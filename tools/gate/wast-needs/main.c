/* wast-needs: reads a suite's records; writes what each directive of its scripts needs of a
 * compiler. */
#include "gate/wast-needs/script.h"
#include "lib/record/suite.h"

static const char usage[] =
    "usage: wast-needs --scripts FOLDER [RECORDS]\n"
    "For each `script` record of this shard, reads FOLDER/NAME/script.wast. Prints:\n"
    "  needs name count own earlier\n"
    "for so many directives in a row. The last two are lists of instructions, types and parts of a\n"
    "module: for the directive itself, and for the earlier actions whose writes it may read.\n";

int main(int argc, char **argv)
{
	const char *folder = NULL;
	char **operands =
	    parse_flags(argc, argv, usage, (struct flag[]){{"scripts", &folder, NULL}, {0}});
	if (!folder)
		die("needs --scripts; try --help");
	for (struct reader in = reader_open(operands[0]); record_next(&in, 1);) {
		struct script_record script =
		    same(in.field[0], "script") ? script_read(&in) : (struct script_record){0};
		if (!script.is_in_shard)
			continue;
		struct text source = read_file(format("%s/%s/script.wast", folder, script.name));
		print_needs(script.name, text_bytes(&source), stdout);
		free(source.data);
	}
	close_file(stdout, "records");
	return 0;
}
