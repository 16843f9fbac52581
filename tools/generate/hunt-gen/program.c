/* The modules of a program, and the calls that run them and look at their state. */
#include "generate/hunt-gen/hunt.h"
#include "lib/script/literal.h"

static void put_calls(struct text *out, const char *label, const char *export,
                      const struct function *function)
{
	for (uint32_t calls = function->params.count ? policy.calls : 1; calls; calls--) {
		text_printf(out, "(invoke %s\"%s\"", label, export);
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

static void free_program(struct program *program)
{
	FOR_EACH (function, program->functions) {
		clear_function(*function);
		free(*function);
	}
	free(program->functions.at);
	free(program->referable.at);
	module_free(program->module);
}

static void share_types(struct program *program, const struct program *first)
{
	program->defined_types = first->defined_types;
	for (uint32_t i = 0; i < first->defined_types; i++)
		WASM_APPEND(program->module, program->module->signatures, first->module->signatures.at[i]);
	FOR_EACH (group, first->module->recursive_groups)
		WASM_APPEND(program->module, program->module->recursive_groups, *group);
}

/* One of each defined type, which may be an import. Its code comes later. */
static struct function *add_referable(struct program *program, uint32_t type)
{
	FOR_EACH (function, program->functions)
		if ((*function)->type == type && chance(70))
			return *function;
	struct function *function = new_function();
	function->type = type;
	function->params = copy_types(program->module->signatures.at[type].params);
	function->results = copy_types(program->module->signatures.at[type].results);
	function->index =
	    add_entity(program->module, KIND_FUNCTION, (struct wasm_entity){.signature = type});
	return function;
}

static void write_functions(struct program *program)
{
	for (uint32_t type = 0; type < program->defined_types; type++)
		if (program->module->signatures.at[type].is_function)
			APPEND(program->referable, add_referable(program, type));
	FOR_EACH (function, program->referable)
		if (!(*function)->is_imported)
			write_function(program, *function);
	for (size_t i = program->referable.count / 2; i < policy.functions; i++) {
		struct function *function = new_function();
		draw_signature(&function->params, &function->results,
		               i + 2 >= policy.functions || chance(65));
		/* A tail call needs a callee with the same results. */
		const struct function *other =
		    program->functions.count ? program->functions.at[draw_below(program->functions.count)]
		                             : NULL;
		if (HAS(TAIL_CALL) && other && other->results.count && chance(50))
			function->results = other->results;
		write_function(program, function);
	}
}

/* The looks are those of the earlier modules too, whose state this one's functions may change. */
static void print_module(struct program *program, struct text *looks, FILE *uses)
{
	struct text string = {0}, actions = {0};
	export_state(program, looks);
	declare_referable(program);
	FOR_EACH (each, program->functions) {
		if (!is_invocable(*each))
			continue;
		char export[50];
		snprintf(export, sizeof export, "%sf%" PRIu32, program->name, (*each)->index);
		add_export(program->module, bytes_of(export), KIND_FUNCTION, (*each)->index);
		put_calls(&actions, program->label, export, *each);
		text_put(&actions, (*each)->effects & WRITES_STATE ? text_string(looks) : "");
		fprintf(uses, "%s\t", export);
		print_features(uses, &policy.features);
		print_features(uses, &(*each)->features);
		fputc('\n', uses);
	}
	struct text binary = module_write(program->module);
	put_string(&string, text_bytes(&binary));
	printf("(module %sbinary %s)\n%s", program->label, string.data, text_string(&actions));
	free(binary.data);
	free(string.data);
	free(actions.data);
}

void print_program(uint64_t number, FILE *uses)
{
	draw_policy();
	struct program *modules = allocate(policy.modules, sizeof *modules),
	               *last = modules + policy.modules - 1;
	struct text looks = {0};
	for (struct program *program = modules; program <= last; program++) {
		*program = (struct program){module_new(), .walker = WASM_NONE};
		snprintf(program->name, sizeof program->name, "p%" PRIu64 "%c", number,
		         (int)('a' + (program - modules)));
		if (policy.modules > 1)
			snprintf(program->label, sizeof program->label, "$%s ", program->name);
		if (program == modules)
			program->defined_types = define_types(program->module);
		else
			share_types(program, modules);
		if (policy.has_host && chance(70))
			import_from_host(program);
		for (const struct program *from = modules; from < program; from++)
			import_from_module(program, from, from + 1 == program ? 60 : 20);
		write_functions(program);
		if (program < last)
			export_everything(program);
		print_module(program, &looks, uses);
		if (program < last)
			printf("(register \"%1$s\" $%1$s)\n", program->name);
	}
	putchar('\n');
	for (struct program *program = modules; program <= last; program++)
		free_program(program);
	free(modules);
	free(looks.data);
}
