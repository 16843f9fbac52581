#include "findings/lib/survey.h"

/*
 * More than this do not fit the registers of some calling convention. Then it matters how many
 * there are, and which is the last to be read, as in "params:12:6".
 */
enum { FEW_PARAMETERS = 4 };

struct survey {
	struct map operators, plumbing, traits, parameters;
	uint32_t size, uses;
	bool drops, drops_beside_result, does_more;
};

/* Every script has the type i32. */
static void note_type(struct survey *survey, wasm_type type)
{
	if (type >= I64 && type <= V128)
		map_add(&survey->plumbing, type_name((enum value_type)type));
}

/* As in "param:i64". */
static void note_variable(struct survey *survey, const char *role, wasm_type type)
{
	char *word = format("%s:%s", role, type <= V128 ? type_name((enum value_type)type) : "ref");
	map_add(&survey->plumbing, word);
	free(word);
}

static void note_trait(struct survey *survey, bool has_it, const char *trait)
{
	if (has_it)
		map_add(&survey->traits, trait);
	survey->does_more |= has_it;
}

static void note_signature(struct survey *survey, const struct wasm_signature *type)
{
	for (uint32_t i = 0; i < type->params.count; i++) {
		note_type(survey, type->params.exact[i]);
		if (type->params.exact[i] >= I64 && type->params.exact[i] <= V128)
			map_add(&survey->parameters, type_name(type->params.at[i]));
	}
	for (uint32_t i = 0; i < type->results.count; i++)
		note_type(survey, type->results.exact[i]);
	FOR_EACH (field, type->fields)
		note_type(survey, field->type);
	note_trait(survey, type->results.count > 1, "several-results");
	survey->size += type->params.count + type->results.count;
}

static void note_instruction(struct survey *survey, const struct wasm_module *module,
                             struct wasm_instruction instruction)
{
	const struct operation *operation = operation_of(instruction.opcode);
	for (enum value_type type = I64; type <= V128; type++)
		if (after(operation->name, type_name(type)) &&
		    operation->name[strlen(type_name(type))] == '.')
			note_type(survey, type);
	note_type(survey, instruction.type);
	note_trait(survey,
	           instruction.type == BY_SIGNATURE && instruction.operand < module->signatures.count &&
	               module->signatures.at[instruction.operand].params.count,
	           "block-parameters");
	survey->size += instruction.opcode != OP_END;
	survey->drops |= instruction.opcode == OP_DROP;
	/* What any script may need, and what is alone no bug. */
	if (is_constant(operation) || operation->effects & CLOSES_BLOCK ||
	    has_word("local.get drop nop block", operation->name))
		return;
	bool is_operator =
	    strchr(operation->name, '.') && !has_word("loads stores variables", operation->family);
	map_add(is_operator ? &survey->operators : &survey->plumbing, operation->name);
	survey->uses += is_operator;
	survey->does_more = true;
}

static void note_constant_expression(struct survey *survey, const struct wasm_module *module,
                                     struct bytes code)
{
	FOR_EACH_INSTRUCTION (each, code) {
		const struct operation *operation = operation_of(each.is.opcode);
		if (same(operation->family, "arithmetic"))
			note_trait(survey, true, "computed-constant");
		else if (is_constant(operation) || operation->proposals & ONLY(PROPOSAL_GC))
			note_instruction(survey, module, each.is);
	}
}

static void note_segment(struct survey *survey, const struct wasm_module *module,
                         const struct wasm_segment *segment, const char *keyword)
{
	if (!segment->is_declared)
		map_add(&survey->plumbing, keyword);
	note_constant_expression(survey, module, segment->offset);
	FOR_EACH (expression, segment->expressions)
		note_constant_expression(survey, module, *expression);
}

static void note_function(struct survey *survey, const struct wasm_module *module,
                          const struct wasm_entity *function)
{
	struct type_list params = exact_types(module->signatures.at[function->signature].params);
	FOR_EACH (type, params)
		note_variable(survey, "param", *type);
	uint64_t last_read = 0;
	FOR_EACH (run, function->locals) {
		note_type(survey, run->type);
		note_variable(survey, "local", run->type);
	}
	FOR_EACH_INSTRUCTION (each, function->code) {
		note_instruction(survey, module, each.is);
		survey->drops_beside_result |=
		    each.is.opcode == OP_DROP && module->signatures.at[function->signature].results.count;
		if ((each.is.opcode == OP_LOCAL_SET || each.is.opcode == OP_LOCAL_TEE) &&
		    each.is.operand < params.count)
			map_add(&survey->plumbing, "set-parameter");
		if (each.is.opcode == OP_LOCAL_GET && each.is.operand < params.count &&
		    each.is.operand >= last_read)
			last_read = each.is.operand + 1;
	}
	if (params.count > FEW_PARAMETERS) {
		char *word = format("params:%" PRIu32 ":%" PRIu64, params.count, last_read);
		map_add(&survey->plumbing, word);
		free(word);
	}
}

static void note_module(struct survey *survey, const struct wasm_module *module)
{
	FOR_EACH (type, module->signatures)
		note_signature(survey, type);
	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		FOR_EACH (entity, module->entities[kind]) {
			survey->size++;
			note_type(survey, entity->is_64 ? I64 : entity->exact_type);
			note_trait(survey, entity->is_64, kind == KIND_MEMORY ? "memory64" : "table64");
			if (kind != KIND_FUNCTION)
				note_constant_expression(survey, module, entity->code);
		}
	FOR_EACH (function, module->entities[KIND_FUNCTION])
		note_function(survey, module, function);
	FOR_EACH (segment, module->elements)
		note_segment(survey, module, segment, "elem");
	FOR_EACH (segment, module->data)
		note_segment(survey, module, segment, "data");
	note_trait(survey, module->entities[KIND_MEMORY].count > 1, "several-memories");
	note_trait(survey, module->imports.count, "import");
	note_trait(survey, module->start != WASM_NONE, "start");
}

static struct survey survey_of(const struct excerpt *script)
{
	struct survey survey = {0};
	FOR_EACH (entry, *script) {
		struct wasm_module *module = module_read(text_bytes(&entry->binary));
		survey.size++;
		if (module)
			note_module(&survey, module);
		module_free(module);
	}
	return survey;
}

/* Frees the set. */
static char *sorted_words(struct map *set)
{
	LIST(const char *) words = {0};
	for (size_t i = 0; i < set->capacity; i++)
		if (set->entries[i].key)
			APPEND(words, set->entries[i].key);
	SORT(words, by_text);
	struct text out = {0};
	text_put(&out, "");
	FOR_EACH (word, words)
		text_printf(&out, out.size ? " %s" : "%s", *word);
	free(words.at);
	map_free(set);
	return out.data;
}

struct shape shape_of(const struct excerpt *script)
{
	struct survey survey = survey_of(script);
	/* A drop matters only where there is nothing else to blame. */
	if (survey.drops && !survey.does_more)
		map_add(&survey.plumbing, "drop");
	/* An operator whose value is dropped has harmed another, as it may one that it is added to. */
	survey.uses += survey.uses && survey.drops_beside_result;
	map_free(&survey.parameters);
	return (struct shape){survey.size, survey.uses, sorted_words(&survey.operators),
	                      sorted_words(&survey.plumbing), sorted_words(&survey.traits)};
}

void shape_free(struct shape *shape)
{
	free((char *)shape->operators);
	free((char *)shape->plumbing);
	free((char *)shape->traits);
}

char *constructs_of(const struct excerpt *script)
{
	struct survey survey = survey_of(script);
	for (size_t i = 0; i < survey.parameters.capacity; i++)
		if (survey.parameters.entries[i].key)
			map_add(&survey.traits, survey.parameters.entries[i].key);
	map_free(&survey.operators);
	map_free(&survey.plumbing);
	map_free(&survey.parameters);
	return sorted_words(&survey.traits);
}

uint64_t parameters_in(const char *word)
{
	return after(word, "params:") ? strtoull(after(word, "params:"), NULL, 10) : 0;
}

bool same_shape(const struct shape *a, const struct shape *b)
{
	return same(a->operators, b->operators) && same(a->plumbing, b->plumbing) &&
	       same(a->traits, b->traits);
}

/* An operator that loads needs something in memory, and it does not matter how that got there. */
static bool has_plumbing_of(const struct shape *shape, const struct shape *other)
{
	bool loads = strstr(shape->operators, ".load");
	char *widened = format("%s%s", loads ? "data i32.store i64.store " : "", shape->plumbing);
	bool has_all = has_words(widened, other->plumbing);
	free(widened);
	return has_all;
}

/* Beside another operator, these are what the normal form has where any would do. */
static bool has_operators_of(const struct shape *shape, const struct shape *other)
{
	static const char plainest[] = "i32.add i64.add i32.eq i64.eq i32.eqz i64.eqz i32.wrap_i64";
	char *widened =
	    format("%s %s", has_words(plainest, shape->operators) ? "" : plainest, shape->operators);
	bool has_all = has_words(widened, other->operators);
	free(widened);
	return has_all;
}

bool need_the_same(const struct shape *a, const struct shape *b)
{
	/* One add is wrong anywhere, while twenty of them may only have run out of registers. */
	return (a->uses > 1) == (b->uses > 1) && same(a->traits, b->traits) && has_operators_of(a, b) &&
	       has_operators_of(b, a) && has_plumbing_of(a, b) && has_plumbing_of(b, a);
}
