/* control-check: reads a lane's results for control.wast; writes them with one bit flipped. */
#include "lib/record/expectation.h"
#include "lib/record/trap.h"
#include "lib/record/value.h"
#include "lib/wasm/host/module.h"

static const char usage[] =
    "usage: control-check --lane NAME [--canon-flags] <RESULTS\n"
    "Stops with status 2 if the canonical results of control.wast show that the lane cannot call a\n"
    "function, or cannot bring a trap back. Prints those of the negative control, with bit 0 of the\n"
    "last one flipped.\n"
    "  --canon-flags  print instead the flags that result-canon needs for this lane\n"
    "\n"
    "usage: control-check --make-decoy FILE\n"
    "Rewrites the control's first module, so that a lane shows itself if it runs that file and not\n"
    "what its compiler has made of the original.\n";

/* The directives of control.wast. */
enum { SAME = 2, FLIPPED, UNREACHABLE = 5, DIVISION = 7 };
enum { DECOY_RESULT = 1592639710 };

static void make_decoy(const char *path)
{
	struct text binary = read_file(path), code = {0};
	struct wasm_module *module = module_read(text_bytes(&binary));
	if (!module || !module->entities[KIND_FUNCTION].count)
		die("%s is not the control's module", path);
	encode_instruction(&code, constant_of(I32, (struct value){DECOY_RESULT, 0}));
	module->entities[KIND_FUNCTION].at[0].code = module_keep_code(module, &code);
	free(binary.data);
	binary = module_write(module);
	write_file(path, text_bytes(&binary));
	free(binary.data);
	module_free(module);
}

static bool is_from_decoy(struct result result)
{
	struct typed_value value;
	return result.outcome == OUTCOME_RETURN && value_parse(result.detail, &value) &&
	       value.bits.low == DECOY_RESULT;
}

static _Noreturn void refuse(const char *lane, const char *what, struct result result)
{
	struct text ending = {0};
	describe_result(&ending, result);
	fprintf(stderr,
	        "wastgate: %s: %s ends in %s, so no verdict of this lane can be trusted. Check its "
	        "flags, its emulator and its adapter\n",
	        lane, what, ending.data);
	exit(EXIT_TROUBLE);
}

/* Code that returns where it should trap is the compiler's doing, and scripts will show it. */
static void require_fitness(const char *lane, struct result result)
{
	if (result.number == SAME && is_from_decoy(result)) {
		fprintf(stderr,
		        "wastgate: %s runs the compiler's input, and not its output, so no verdict of this "
		        "lane can be trusted. Check its adapter\n",
		        lane);
		exit(EXIT_TROUBLE);
	}
	if (result.number == SAME && result.outcome == OUTCOME_TRAP)
		refuse(lane, "a function that only returns its argument", result);
	if (result.number == UNREACHABLE && crashed_or_hung(result.outcome))
		refuse(lane, "`unreachable`", result);
}

static const char *flipped(struct result result)
{
	static struct text spelling;
	struct typed_value value;
	if (result.outcome != OUTCOME_RETURN || !value_parse(result.detail, &value))
		return result.detail;
	value.bits.low ^= 1;
	value_spell(&spelling, value);
	return spelling.data;
}

int main(int argc, char **argv)
{
	const char *lane = NULL, *decoy = NULL;
	bool prints_flags = false, names_kinds = true;
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"lane", &lane, NULL},
	                            {"canon-flags", NULL, &prints_flags},
	                            {"make-decoy", &decoy, NULL},
	                            {0}});
	if (decoy) {
		make_decoy(decoy);
		return 0;
	}
	if (!lane)
		die("needs --lane; try --help");
	struct reader in = reader_open(NULL);
	for (uint32_t number = 1; number <= DIVISION; number++) {
		struct result result = result_of(&in, number);
		require_fitness(lane, result);
		names_kinds &= result.outcome != OUTCOME_TRAP || trap_kinds(result.detail);
		if (number == FLIPPED)
			result.detail = flipped(result);
		if (number <= FLIPPED && !prints_flags)
			result_write(stdout, &result);
	}
	if (prints_flags && !names_kinds)
		puts("--kindless");
	close_file(stdout, "records");
	return 0;
}
