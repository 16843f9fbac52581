/* wast-split: reads a .wast script; writes a record for each directive and a file for each module.
 */
#include "grade/wast-split/script.h"
#include "grade/wast-split/switches.h"

static const char usage[] =
    "usage: wast-split [--modules FOLDER] [--name NAME] [SCRIPT]\n"
    "Prints a record for each directive of a script, or of standard input:\n"
    "  number line keyword action instance name arguments note expected module-key key span\n"
    "  imports nameless-module-key nameless-key identifier\n"
    "  --modules FOLDER  write each distinct module there, as .wat or .wasm, and any\n"
    "                    switches that the script asks for, in `switches`: line engine switch\n"
    "  --name NAME       what to call the script in messages\n"
    "Exits with 1 after a syntax error, which reads FILE:LINE:COLUMN: MESSAGE.\n";

int main(int argc, char **argv)
{
	const char *folder = NULL, *name = NULL;
	char **operands = parse_flags(
	    argc, argv, usage, (struct flag[]){{"modules", &folder, NULL}, {"name", &name, NULL}, {0}});
	const char *path = operands[0] ? operands[0] : "-";
	struct text source = read_file(path);
	split_script(name ? name : path, text_bytes(&source), folder, stdout);
	if (folder)
		write_switches(text_bytes(&source), folder);
	close_file(stdout, "records");
	return 0;
}
