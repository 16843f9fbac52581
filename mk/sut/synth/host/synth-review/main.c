/* synth-review: reads what synth made of some modules; says which of them can be run, and how much.
 */
#include "lib/record/compiled.h"
#include "lib/wasm/host/module.h"
#include "review.h"

static const char usage[] =
    "usage: synth-review --modules FOLDER [OPTIONS] <COMPILED\n"
    "Passes on the records of compile-each, for the files MODULE.wasm and MODULE.o here. An output\n"
    "with an unknown section or symbol is 'unsupported'.\n"
    "  --again FILE       synth refuses a whole module if one function calls another that it\n"
    "                     skipped. Give that record to each export that can reach it, write the\n"
    "                     module without them as MODULE.rest.wasm, and add its name to FILE\n"
    "  --image            an object is a refusal, and imports count as skipped\n"
    "  --native-pointers  functions that use a memory, a table or a global are 'unsupported'\n";

static const struct obstacle
    not_an_image = {OUTCOME_DECLINED,
                    "it gives an object, not an image, for code that needs a library"},
    import_in_image = {OUTCOME_DECLINED,
                       "it gives an object, not an image, for code that calls an import"},
    native_pointers = {
        OUTCOME_UNSUPPORTED,
        "with --native-pointer-abi, addresses are the host's, and not those of the script"};

struct options {
	const char *modules, *again;
	bool wants_image, has_native_pointers;
};

struct review {
	const char *name;
	struct obstacle whole;
	LIST(struct skip {
		uint32_t function;
		struct obstacle obstacle;
	}) skips;
};

static bool is_refused(const struct review *review)
{
	return review->whole.outcome == OUTCOME_DECLINED;
}

static void print(const char *name, uint32_t function, struct obstacle obstacle)
{
	compiled_print(stdout,
	               (struct compiled_record){name, function, obstacle.outcome, obstacle.words});
}

static void note_own_obstacles(const struct options *options, const struct review *review,
                               const struct wasm_module *module, struct obstacle *obstacles)
{
	uint32_t count = module->entities[KIND_FUNCTION].count;
	for (uint32_t i = 0; i < count; i++) {
		const struct wasm_entity *function = wasm_entity(module, KIND_FUNCTION, i);
		if (options->wants_image && function->import != WASM_NONE)
			obstacles[i] = import_in_image;
		else if (options->has_native_pointers && uses_state(function))
			obstacles[i] = native_pointers;
	}
	FOR_EACH (skip, review->skips)
		if (skip->function < count)
			obstacles[skip->function] = skip->obstacle;
}

/* Whether synth has compiled, or tried to compile, a function that cannot be run. */
static bool has_stranded_code(const struct review *review, const struct wasm_module *module,
                              const struct obstacle *obstacles)
{
	size_t obstructed = 0;
	for (uint32_t i = 0; i < module->entities[KIND_FUNCTION].count; i++)
		obstructed +=
		    obstacles[i].words && wasm_entity(module, KIND_FUNCTION, i)->import == WASM_NONE;
	return obstructed > review->skips.count;
}

static void write_rest(const char *name, const struct wasm_module *module)
{
	struct text out = module_write(module);
	char *path = format("%s.rest.wasm", name);
	write_file(path, text_bytes(&out));
	free(path);
	free(out.data);
}

/* Returns whether any export was withheld while others are left to compile. */
static bool withhold_exports(struct review *review, const struct obstacle *obstacles)
{
	struct wasm_module *given = load_module(".", review->name, NULL);
	const struct obstacle *first = NULL;
	uint32_t kept = 0;
	bool keeps_code = false;
	FOR_EACH (export, given->exports) {
		bool is_function = export->kind == KIND_FUNCTION;
		if (is_function && obstacles[export->index].words) {
			print(review->name, export->index, obstacles[export->index]);
			first = first ? first : &obstacles[export->index];
		} else {
			given->exports.at[kept++] = *export;
			keeps_code |= is_function &&
			              wasm_entity(given, KIND_FUNCTION, export->index)->import == WASM_NONE;
		}
	}
	if (first && keeps_code) {
		given->exports.count = kept;
		write_rest(review->name, given);
		return true;
	}
	if (first)
		review->whole = *first;
	return false;
}

/* Returns whether the module is to be compiled again. */
static bool review_functions(const struct options *options, struct review *review)
{
	const struct wasm_module *module = load_module(options->modules, review->name, NULL);
	if (!module)
		return false;
	struct obstacle *obstacles =
	    allocate((size_t)module->entities[KIND_FUNCTION].count + 1, sizeof *obstacles);
	note_own_obstacles(options, review, module, obstacles);

	/* An early release accepts a dangling call, which then costs only the paths that take it. */
	bool must_withhold = is_refused(review) || options->has_native_pointers;
	if (must_withhold)
		spread_obstacles(module, obstacles);
	bool tries_again = false;
	if (module->start != WASM_NONE && obstacles[module->start].words)
		review->whole = obstacles[module->start];
	else if (must_withhold && has_stranded_code(review, module, obstacles))
		tries_again = withhold_exports(review, obstacles);
	free(obstacles);
	return tries_again;
}

static void add_line(const char *path, const char *line)
{
	FILE *file = fopen(path, "a");
	if (!file)
		die_of_errno(path);
	fprintf(file, "%s\n", line);
	close_file(file, path);
}

static void review_module(const struct options *options, struct review *review)
{
	char *path = format("%s.o", review->name);
	bool is_accepted = review->whole.outcome == OUTCOME_ACCEPTED;
	struct output output = is_accepted ? inspect_output(path) : (struct output){0};
	if (output.is_object && options->wants_image)
		review->whole = not_an_image;

	bool may_have_obstacles =
	    review->skips.count || options->wants_image || options->has_native_pointers;
	bool has_ended_well = is_accepted || is_refused(review);
	if (options->again && has_ended_well && may_have_obstacles &&
	    review_functions(options, review)) {
		add_line(options->again, review->name);
	} else if (output.unknown_part && review->whole.outcome == OUTCOME_ACCEPTED) {
		char *words =
		    format("the adapter does not know what '%s' in its output asks of an embedder",
		           output.unknown_part);
		print(review->name, WASM_NONE, (struct obstacle){OUTCOME_UNSUPPORTED, words});
		free(words);
	} else {
		print(review->name, WASM_NONE, review->whole);
	}
	free(output.unknown_part);
	free(path);
}

int main(int argc, char **argv)
{
	struct options options = {0};
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"modules", &options.modules, NULL},
	                            {"again", &options.again, NULL},
	                            {"image", NULL, &options.wants_image},
	                            {"native-pointers", NULL, &options.has_native_pointers},
	                            {0}});
	if (!options.modules)
		die("needs --modules; try --help");

	struct review review = {0};
	struct reader in = reader_open(NULL);
	for (struct compiled_record record; compiled_next(&in, &record);) {
		if (record.function != WASM_NONE) {
			APPEND(review.skips,
			       (struct skip){record.function, {record.outcome, duplicate(record.words)}});
			compiled_print(stdout, record);
			continue;
		}
		review.name = record.module;
		review.whole = (struct obstacle){record.outcome, record.words};
		review_module(&options, &review);
		FOR_EACH (skip, review.skips)
			free((char *)skip->obstacle.words);
		review.skips.count = 0;
	}
	close_file(stdout, "records");
	return 0;
}
