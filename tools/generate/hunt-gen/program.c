/* A module, and the calls that run it and look at its state. */
#include "generate/hunt-gen/hunt.h"

static bool uses(const struct program *program, const char *feature)
{
	FOR_EACH (function, program->functions)
		if (map_get(&(*function)->features, feature))
			return true;
	return false;
}

static void put_data(struct text *out, const char *placement, size_t size)
{
	text_printf(out, "\n  (data %s \"", placement);
	while (size--)
		text_printf(out, "\\%02" PRIx32, draw_below(256));
	text_put(out, "\")");
}

/* Adds the fields that the functions need, and to `looks` the actions that show all their state. */
static void put_state(const struct program *program, struct text *out, struct text *looks,
                      struct map *features)
{
	static const struct function no_constants;
	for (size_t i = 0; i < program->globals.count; i++) {
		const char *type = type_name(program->globals.at[i]);
		text_printf(out, "\n  (global $g%zu (mut %s) ", i, type);
		put_constant(out, draw_constant(&no_constants, program->globals.at[i]));
		text_printf(out, ")\n  (func (export \"g%1$zu\") (result %2$s) (global.get $g%1$zu))", i,
		            type);
		text_printf(looks, "(invoke \"g%zu\")\n", i);
	}
	if (uses(program, "memory")) {
		text_put(out,
		         "\n  (memory 1 3)"
		         "\n  (func (export \"peek\") (param i32) (result i32) (i32.load (local.get 0)))");
		for (uint32_t at = 0; at < PAGE_END; at = at + 4 == WINDOW ? PAGE_END - END_WINDOW : at + 4)
			text_printf(looks, "(invoke \"peek\" (i32.const %" PRIu32 "))\n", at);
	}
	if (uses(program, "memory") && may_use("data") && map_add(features, "data")) {
		put_data(out, "(i32.const 0)", WINDOW);
		put_data(out, "(i32.const 65520)", END_WINDOW);
	}
	if (uses(program, "memory.init") || uses(program, "data.drop"))
		put_data(out, "$passive", WINDOW);
	if (uses(program, "memory.grow")) {
		text_put(out, "\n  (func (export \"pages\") (result i32) (memory.size))");
		text_put(looks, "(invoke \"pages\")\n");
	}
	if (uses(program, "elem")) {
		text_printf(out, "\n  (table %d %d funcref) (elem (i32.const 0)", TABLE_SIZE,
		            2 * TABLE_SIZE);
		for (size_t i = 0; i < program->tabled; i++)
			text_printf(out, " $f%zu", i);
		text_put(out, ")");
	}
	if (uses(program, "ref.func") || uses(program, "table.fill") || uses(program, "table.copy")) {
		text_put(out, "\n  (func (export \"slot\") (param i32) (result i32)"
		              " (ref.is_null (table.get 0 (local.get 0))))");
		for (uint32_t slot = 0; slot <= TABLE_SIZE; slot++)
			text_printf(looks, "(invoke \"slot\" (i32.const %" PRIu32 "))\n", slot);
	}
}

static void put_calls(struct text *out, const char *export, const struct function *function)
{
	for (uint32_t calls = function->params.count ? policy.calls : 1; calls; calls--) {
		text_printf(out, "(invoke \"%s\"", export);
		struct typed_value last[NUMERIC_TYPES] = {0};
		uint32_t seen = 0;
		FOR_EACH (type, function->params) {
			/* Equal and opposite operands are edges too. */
			if (!(seen >> *type & 1) || chance(75))
				last[*type] = draw_constant(function, *type);
			else if (*type != V128 && chance(50))
				last[*type] = opposite(last[*type]);
			seen |= 1U << *type;
			text_put(out, " ");
			put_constant(out, last[*type]);
		}
		text_put(out, ")\n");
	}
}

static void print_features(FILE *out, const struct map *features)
{
	for (size_t i = 0; i < features->capacity; i++)
		if (features->entries[i].key)
			fprintf(out, " %s", features->entries[i].key);
}

static void free_function(struct function *function)
{
	free(function->params.at);
	free(function->results.at);
	free(function->constants.at);
	map_free(&function->features);
	free(function);
}

void print_program(uint64_t number, FILE *uses_file)
{
	draw_policy();
	struct program program = {.tabled = chance(30) ? 1 + draw_below(MOST_TABLED) : 0};
	struct text script = {0}, looks = {0};
	char export[40];
	text_put(&script, "(module");
	for (uint32_t i = 0; i < policy.functions; i++) {
		snprintf(export, sizeof export, "p%" PRIu64 "f%" PRIu32, number, i);
		add_function(&program, export, &script);
	}
	put_state(&program, &script, &looks, &policy.sizes);
	text_put(&script, ")\n");

	for (uint32_t i = 0; i < program.functions.count; i++) {
		struct function *function = program.functions.at[i];
		snprintf(export, sizeof export, "p%" PRIu64 "f%" PRIu32, number, i);
		put_calls(&script, export, function);
		text_put(&script, function->writes_state ? text_string(&looks) : "");
		fprintf(uses_file, "%s\t", export);
		print_features(uses_file, &policy.sizes);
		print_features(uses_file, &function->features);
		fputc('\n', uses_file);
		free_function(function);
	}
	puts(script.data);
	free(script.data);
	free(looks.data);
	free(program.functions.at);
	free(program.globals.at);
}
