/*
 * Code is spelt as the instructions of the table, in their order, with any immediates in brackets.
 * A capital is a type that the filling gives: T is that of the whole, U another, A an address's.
 *
 *   {T} {i32}                    an expression of that type; holes.c has the other holes
 *   T.add T.add|sub              that type's instruction, or any of those that it has
 *   block(T,U) loop(T>T)         a block's results, and its parameters before them
 *   local.set(T) global.get(T)   any variable of that type
 *   local.set(a:T) local.get(a)  a local of the text's own; `n` is a counter, which others read
 *   global.get(same)             the global that was last named
 *   br(1) br(label)              a depth, or that of {label-values}
 *   try_table(T;catch:0)         two immediates
 *
 * The filling also has the memory, table or tag, the type S of an object, and its field.
 */
#include "generate/hunt-gen/hunt.h"

#include <ctype.h>

enum { LONGEST_WORD = 200 };

void put_instruction(struct draft *draft, struct wasm_instruction instruction)
{
	const struct operation *operation = operation_of(instruction.opcode);
	if (!same(operation->family, "constants") && !(operation->effects & CLOSES_BLOCK) &&
	    instruction.opcode != OP_LOCAL_GET)
		note_use(draft, operation->name);
	draft->function->effects |= operation->effects;
	APPEND(draft->code, instruction);
}

static wasm_type type_named(const struct filling *filling, const char *name)
{
	if (isupper(*name))
		return TYPE(filling, *name);
	for (enum value_type type = I32; type <= V128; type++)
		if (same(name, type_name(type)))
			return type;
	die("a form has the unknown type '%s'", name);
}

static struct types types_named(const struct filling *filling, char *names)
{
	struct types types = {0};
	for (const char *name; (name = next_word(&names, ','));)
		types.at[types.count++] = type_named(filling, name);
	return types;
}

/* One of those that the word offers. Unless forced, it is NULL if the program may have none. */
static const struct operation *operation_in(const struct filling *filling, const char *word,
                                            bool is_forced)
{
	char name[LONGEST_WORD];
	int size = (int)strcspn(word, ".(");
	if (word[size] != '.')
		size = 0;
	else if (isupper(*word))
		size = snprintf(name, sizeof name, "%s.",
		                *word == 'L'                         ? filling->shape
		                : is_reference(TYPE(filling, *word)) ? ""
		                                                     : type_name(TYPE(filling, *word)));
	else
		size = snprintf(name, sizeof name, "%.*s.", size, word);
	const struct operation *chosen = NULL;
	uint32_t seen = 0;
	for (const char *at = size ? strchr(word, '.') + 1 : word;; at++) {
		int length = (int)strcspn(at, "|(");
		snprintf(name + size, sizeof name - (size_t)size, "%.*s", length, at);
		const struct operation *operation = operation_named(name);
		if (operation && (may_have(operation) ? !draw_below(++seen) : is_forced && !chosen))
			chosen = operation;
		if (*(at += length) != '|')
			return chosen;
	}
}

static void open_block(struct draft *draft, const struct filling *filling,
                       struct wasm_instruction *block, char *signature)
{
	struct types params = {0};
	if (strchr(signature, '>'))
		params = types_named(filling, strsep(&signature, ">"));
	struct label label = {block->opcode == OP_LOOP, types_named(filling, signature),
	                      draft->repeats};
	block->type = label.values.count ? *label.values.at : NO_TYPE;
	if (params.count || label.values.count > 1) {
		block->type = BY_SIGNATURE;
		block->operand =
		    add_signature(draft->program->module, LISTED(params), LISTED(label.values));
	}
	draft->repeats *= label.is_loop ? filling->count : 1;
	APPEND(draft->labels, label);
}

static uint32_t local_named(struct draft *draft, struct filling *filling, const char *name)
{
	if (isdigit(*name))
		return (uint32_t)strtoul(name, NULL, 10);
	if (!islower(*name) || (name[1] && name[1] != ':'))
		return draw_settable_local(draft, type_named(filling, name));
	uint32_t *local = &filling->locals[*name - 'a'];
	if (!*local) {
		wasm_type type = type_named(filling, name + 2);
		*local = 1 + (*name == 'n' ? add_variable(draft, type, COUNTER)
		                           : hold_hidden_local(draft, type));
	}
	return *local - 1;
}

/* The last is the default. */
static uint64_t add_labels(struct draft *draft, struct wasm_instruction *branch, char *depths)
{
	branch->targets =
	    wasm_allocate(draft->program->module, strlen(depths), sizeof *branch->targets);
	while (strchr(depths, ','))
		branch->targets[branch->target_count++].label =
		    (uint32_t)strtoul(strsep(&depths, ","), NULL, 10);
	return strtoul(depths, NULL, 10);
}

static void add_handlers(struct draft *draft, const struct filling *filling,
                         struct wasm_instruction *try_table, char *handlers)
{
	static const char *const kinds[] = {"catch", "catch_ref", "catch_all", "catch_all_ref"};
	try_table->targets =
	    wasm_allocate(draft->program->module, COUNT(kinds), sizeof *try_table->targets);
	for (char *handler; (handler = next_word(&handlers, ','));) {
		enum catch_kind kind =
		    (enum catch_kind)find_name(strsep(&handler, ":"), kinds, COUNT(kinds));
		try_table->targets[try_table->target_count++] =
		    (struct wasm_target){(uint32_t)strtoul(handler, NULL, 10), filling->target, kind};
	}
}

/* Gives its number, if it is one, and else sets it in the instruction. */
static uint64_t read_immediate(struct draft *draft, struct filling *filling,
                               struct wasm_instruction *instruction, uint8_t kind, char *text)
{
	switch (kind) {
	case BLOCK_TYPE:
		open_block(draft, filling, instruction, text);
		return instruction->operand;
	case LABELS:
		return add_labels(draft, instruction, text);
	case LOCAL_INDEX:
		return local_named(draft, filling, text);
	case CATCHES:
		add_handlers(draft, filling, instruction, text);
		return 0;
	case GLOBAL_INDEX:
		return same(text, "same")
		           ? filling->target
		           : (filling->target = draw_global(draft, type_named(filling, text), true));
	case MEMORY_INDEX:
	case MEMORY_ARGUMENT:
	case TABLE_INDEX:
	case TAG_INDEX:
		return same(text, "source") ? filling->source : filling->target;
	case DATA_INDEX:
		return passive_data(draft);
	case ELEMENT_INDEX:
		return passive_elements(draft, TYPE(filling, 'E'));
	case TYPE_INDEX:
		return index_of_type(TYPE(filling, 'S'));
	case FIELD_INDEX:
		return filling->field;
	case HEAP_TYPE:
		instruction->type = type_named(filling, text);
		return 0;
	case LANE_INDEX:
		instruction->lane =
		    (uint8_t)(*text ? strtoul(text, NULL, 10)
		                    : draw_below(16 / operation_of(instruction->opcode)->width));
		return 0;
	case CAST:
		instruction->type = TYPE(filling, 'V');
		instruction->cast_type = TYPE(filling, 'T');
		return strtoul(text, NULL, 10);
	default:
		return same(text, "label") ? filling->label : (uint64_t)strtoll(text, NULL, 0);
	}
}

/* Some instructions have another encoding for a reference, a null or a packed field. */
static uint32_t exact_opcode(const struct draft *draft, const struct filling *filling,
                             const struct wasm_instruction *instruction)
{
	uint32_t opcode = instruction->opcode;
	if (opcode == OP_SELECT &&
	    (is_reference(instruction->type) || (policy.has_references && chance(30))))
		return OP_SELECT_TYPED;
	if (opcode == OP_REF_TEST || opcode == OP_REF_CAST)
		return opcode + (instruction->type == nullable(instruction->type));
	if (opcode != OP_STRUCT_GET && opcode != OP_ARRAY_GET)
		return opcode;
	wasm_type field =
	    draft->program->module->signatures.at[instruction->operand].fields.at[filling->field].type;
	return field == unpacked(field) ? opcode : opcode + 1 + draw_below(2);
}

static void put_word(struct draft *draft, struct filling *filling, char *word)
{
	const struct operation *operation = operation_in(filling, word, true);
	if (!operation)
		die("a form has the unknown instruction '%s'", word);
	struct wasm_instruction instruction = {.opcode = operation->opcode};
	char *text = word + strcspn(word, "(");
	text += *text == '(';
	text[strcspn(text, ")")] = '\0';
	char *second = text + strcspn(text, ";");
	if (*second)
		*second++ = '\0';
	const uint8_t *kinds = immediates_of(operation->opcode);
	if (kinds[0])
		instruction.operand = read_immediate(draft, filling, &instruction, kinds[0], text);
	if (kinds[0] && kinds[1])
		instruction.second = read_immediate(draft, filling, &instruction, kinds[1], second);
	if (instruction.opcode == OP_SELECT)
		instruction.type = type_named(filling, *text ? text : "T");
	instruction.opcode = exact_opcode(draft, filling, &instruction);
	if (instruction.opcode == OP_END)
		draft->repeats = draft->labels.at[--draft->labels.count].outer_repeats;
	put_instruction(draft, instruction);
}

static void put_hole(struct draft *draft, struct filling *filling, char *hole)
{
	hole[strcspn(hole, "}")] = '\0';
	const char *name = strsep(&hole, ":");
	if (!fill_hole(draft, filling, name, type_named(filling, hole ? hole : "T")))
		put_expression(draft, type_named(filling, name), EXACT);
}

/* Copies the next word, and moves past it. */
static bool take_word(const char **text, char word[LONGEST_WORD])
{
	*text += strspn(*text, " ");
	size_t size = strcspn(*text, " ");
	memcpy(word, *text, size);
	word[size] = '\0';
	*text += size;
	return size;
}

void put_text(struct draft *draft, struct filling *filling, const char *text)
{
	for (char word[LONGEST_WORD]; take_word(&text, word);)
		if (*word == '{')
			put_hole(draft, filling, word + 1);
		else
			put_word(draft, filling, word);
	for (size_t i = 0; i < COUNT(filling->locals); i++)
		if (filling->locals[i])
			draft->variables.at[filling->locals[i] - 1].is_held = false;
}

static bool may_fill(const struct filling *filling, char *hole)
{
	hole[strcspn(hole, "}")] = '\0';
	const char *name = strsep(&hole, ":");
	if (same(name, "op"))
		return draw_plain_operator(type_named(filling, hole ? hole : "T"));
	if (same(name, "shuffle"))
		return may_have(operation_of(OP_I8X16_SHUFFLE));
	return !has_word("i64 v128", name) || has_type(type_named(filling, name));
}

bool may_write(const struct filling *filling, const char *text)
{
	for (char word[LONGEST_WORD]; take_word(&text, word);)
		if (*word == '{' ? !may_fill(filling, word + 1) : !operation_in(filling, word, false))
			return false;
	return true;
}

bool try_text(struct draft *draft, wasm_type type, const char *text)
{
	if (!may_write(WITH_TYPE(type), text))
		return false;
	put_text(draft, WITH_TYPE(type), text);
	return true;
}
