/* A module, and the calls that run it and look at its state. */
#include "generate/hunt-gen/hunt.h"
#include "lib/script/literal.h"

static void put_calls(struct text *out, const char *export, const struct function *function)
{
	for (uint32_t calls = function->params.count ? policy.calls : 1; calls; calls--) {
		text_printf(out, "(invoke \"%s\"", export);
		struct typed_value last[V128 + 1] = {0};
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
	free(function->constants.at);
	map_free(&function->features);
	free(function);
}

static void write_functions(struct program *program)
{
	enum { MOST_REFERABLE = 3 };
	for (uint32_t left = !policy.is_close_up && chance(30) ? 1 + draw_below(MOST_REFERABLE) : 0; left--;) {
		struct function *function = APPEND(program->referable, draw_signature());
		function->is_referable = true;
		function->index = add_function(program->module, LISTED(function->params), LISTED(function->results), NULL);
	}
	for (uint32_t i = 0; i < policy.functions; i++)
		write_function(program, i < program->referable.count ? program->referable.at[i] : draw_signature());
}

void print_program(uint64_t number, FILE *uses)
{
	draw_policy();
	struct program program = {.module = module_new()};
	struct text script = {0}, looks = {0}, actions = {0};
	write_functions(&program);
	export_state(&program, &looks);
	FOR_EACH (each, program.functions) {
		char export[40];
		snprintf(export, sizeof export, "p%" PRIu64 "f%" PRIu32, number, (*each)->index);
		add_export(program.module, bytes_of(export), KIND_FUNCTION, (*each)->index);
		put_calls(&actions, export, *each);
		text_put(&actions, (*each)->effects & WRITES_STATE ? text_string(&looks) : "");
		fprintf(uses, "%s\t", export);
		print_features(uses, &policy.features);
		print_features(uses, &(*each)->features);
		fputc('\n', uses);
		free_function(*each);
	}
	struct text binary = module_write(program.module);
	put_string(&script, text_bytes(&binary));
	printf("(module binary %s)\n%s\n", script.data, actions.data);
	free(binary.data);
	free(script.data);
	free(looks.data);
	free(actions.data);
	free(program.functions.at);
	free(program.referable.at);
	module_free(program.module);
}
