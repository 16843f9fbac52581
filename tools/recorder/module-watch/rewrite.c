/* Adds the calls of hooks to a module's code. */
#include "lib/base/map.h"
#include "lib/wasm/host/temporaries.h"
#include "recorder/module-watch/watch.h"

/*
 * Each access first compares its address with a global that holds the last line seen there. So many
 * globals are shared by the loads, and as many by the stores.
 */
enum { CACHED_LINES = 128, NO_LINE = -LINE_SIZE };

struct rewriter {
	struct wasm_module *module;
	uint32_t hooks, hook_signatures[FIRST_CALL_HOOK];
	uint32_t is_inside, first_line; /* globals */
	uint32_t line_finders[WRITES_TOO + 1], accesses;
	bool watches_memory, *watches_table;
	struct map foreign_callers;

	/* Of the function in hand. */
	uint32_t function;
	struct temporaries temporaries;
	struct text code;
};

static void put_hook(const struct rewriter *rewriter, struct text *code, enum hook hook)
{
	put_i32(code, hook);
	PUT(code, OP_CALL_INDIRECT, rewriter->hook_signatures[hook], rewriter->hooks);
}

static void put_call_hook(struct rewriter *rewriter, uint64_t signature)
{
	put_i32(&rewriter->code, FIRST_CALL_HOOK + signature);
	PUT(&rewriter->code, OP_CALL_INDIRECT, signature, rewriter->hooks);
}

static void export_hidden(struct wasm_module *module, const char *name, enum wasm_kind kind,
                          uint32_t index)
{
	add_export(module, bytes_of(format("wastgate: %s", name)), kind, index);
}

static void watch_access(struct rewriter *rewriter, struct wasm_instruction instruction)
{
	const struct operation *operation = operation_of(instruction.opcode);
	enum access access = operation->effects & WRITES_STATE ? WRITES_TOO : READS;
	uint32_t line = rewriter->first_line + (access - READS) * CACHED_LINES +
	                rewriter->accesses++ % CACHED_LINES;
	struct set_aside operands = put_aside(&rewriter->code, &rewriter->temporaries, instruction);
	struct text *code = &rewriter->code;
	put_address(code, operands, instruction.offset);
	PUT(code, OP_GLOBAL_GET, line);
	PUT(code, OP_I32_SUB);
	put_i32(code, LINE_SIZE - operation->width);
	PUT(code, OP_I32_GT_U);
	PUT(code, OP_IF, .type = NO_TYPE);
	put_address(code, operands, instruction.offset);
	put_i32(code, operation->width);
	PUT(code, OP_CALL, rewriter->line_finders[access]);
	PUT(code, OP_GLOBAL_SET, line);
	PUT(code, OP_END);
	put_back(&rewriter->code, operands);
}

static bool watches(const struct rewriter *rewriter, enum wasm_kind kind, uint64_t index)
{
	return kind == KIND_MEMORY ? rewriter->watches_memory && !index
	                           : rewriter->watches_table[index];
}

/* An instruction with three operands has its count last. Any other touches one element. */
static void put_range(struct rewriter *rewriter, enum wasm_kind kind, uint64_t index,
                      struct set_aside operands, uint32_t start, enum access access)
{
	struct text *code = &rewriter->code;
	if (!watches(rewriter, kind, index))
		return;
	if (kind == KIND_TABLE)
		put_i32(code, index);
	PUT(code, OP_LOCAL_GET, operands.locals[start]);
	if (operands.count == MOST_OPERANDS)
		PUT(code, OP_LOCAL_GET, operands.locals[MOST_OPERANDS - 1]);
	else
		put_i32(code, 1);
	put_i32(code, access);
	put_hook(rewriter, code, kind == KIND_TABLE ? HOOK_TABLE : HOOK_MEMORY);
}

static void watch_ranges(struct rewriter *rewriter, struct wasm_instruction instruction,
                         enum wasm_kind kind)
{
	uint32_t opcode = instruction.opcode;
	bool copies = opcode == OP_MEMORY_COPY || opcode == OP_TABLE_COPY;
	uint64_t target = opcode == OP_MEMORY_INIT || opcode == OP_TABLE_INIT ? instruction.second
	                                                                      : instruction.operand;
	if (!watches(rewriter, kind, target) &&
	    !(copies && watches(rewriter, kind, instruction.second)))
		return;
	struct set_aside operands = put_aside(&rewriter->code, &rewriter->temporaries, instruction);
	if (copies)
		put_range(rewriter, kind, instruction.second, operands, 1, READS);
	put_range(rewriter, kind, target, operands, 0, opcode == OP_TABLE_GET ? READS : WRITES_TOO);
	put_back(&rewriter->code, operands);
}

/* The recorder calls a foreign function through this, so that its type is still checked. */
static void add_foreign_caller(struct rewriter *rewriter, struct wasm_instruction call)
{
	struct wasm_signature signature = rewriter->module->signatures.at[call.operand];
	char *name = format("call %" PRIu64 " %" PRIu64, call.second, call.operand);
	if (map_add(&rewriter->foreign_callers, name)) {
		wasm_type params[signature.params.count + 1];
		for (uint32_t i = 0; i <= signature.params.count; i++)
			params[i] = i < signature.params.count ? signature.params.exact[i] : I32;
		struct text code = {0};
		put_parameters(&code, signature.params.count + 1);
		PUT(&code, OP_CALL_INDIRECT, call.operand, call.second);
		export_hidden(rewriter->module, name, KIND_FUNCTION,
		              add_function(rewriter->module,
		                           (struct type_list){params, signature.params.count + 1},
		                           exact_types(signature.results), &code));
	}
	free(name);
}

static void watch_indirect_call(struct rewriter *rewriter, struct wasm_instruction call)
{
	struct text *code = &rewriter->code;
	uint32_t index = temporary(&rewriter->temporaries, 0, I32);
	PUT(code, OP_LOCAL_SET, index);
	put_i32(code, call.second);
	PUT(code, OP_LOCAL_GET, index);
	put_i32(code, call.operand);
	put_hook(rewriter, code, HOOK_IS_FOREIGN);
	PUT(code, OP_IF, call.operand, .type = BY_SIGNATURE);
	put_call_hook(rewriter, call.operand);
	PUT(code, OP_ELSE);
	PUT(code, OP_LOCAL_GET, index);
	encode_instruction(code, call);
	PUT(code, OP_END);
	if (call.opcode == OP_RETURN_CALL_INDIRECT)
		PUT(code, OP_RETURN);
	if (is_plain(&rewriter->module->signatures.at[call.operand]))
		add_foreign_caller(rewriter, call);
}

static void rewrite_instruction(struct rewriter *rewriter, struct wasm_instruction instruction,
                                struct bytes encoded)
{
	switch (instruction.opcode) {
	case OP_CALL_INDIRECT:
	case OP_RETURN_CALL_INDIRECT:
		if (!watches(rewriter, KIND_TABLE, instruction.second))
			break;
		watch_indirect_call(rewriter, instruction);
		return;
	case OP_MEMORY_COPY:
	case OP_MEMORY_FILL:
	case OP_MEMORY_INIT:
		watch_ranges(rewriter, instruction, KIND_MEMORY);
		break;
	case OP_TABLE_COPY:
	case OP_TABLE_FILL:
	case OP_TABLE_INIT:
	case OP_TABLE_GET:
	case OP_TABLE_SET:
		watch_ranges(rewriter, instruction, KIND_TABLE);
		break;
	default:
		if (has_immediate(instruction.opcode, MEMORY_ARGUMENT) &&
		    watches(rewriter, KIND_MEMORY, instruction.operand))
			watch_access(rewriter, instruction);
	}
	text_add(&rewriter->code, encoded.data, encoded.size);
}

/* A call from outside goes to the recorder, which makes it again. So it sees any way that it ends.
 */
static void put_entry(struct rewriter *rewriter, uint32_t signature)
{
	struct text *code = &rewriter->code;
	PUT(code, OP_GLOBAL_GET, rewriter->is_inside);
	PUT(code, OP_I32_EQZ);
	PUT(code, OP_IF, .type = NO_TYPE);
	put_i32(code, rewriter->function);
	put_hook(rewriter, code, HOOK_ENTER);
	if (is_plain(&rewriter->module->signatures.at[signature])) {
		put_parameters(code, rewriter->module->signatures.at[signature].params.count);
		put_call_hook(rewriter, signature);
		PUT(code, OP_RETURN);
	}
	PUT(code, OP_END);
}

static void rewrite_function(struct rewriter *rewriter)
{
	struct wasm_entity function = *wasm_entity(rewriter->module, KIND_FUNCTION, rewriter->function);
	rewriter->temporaries = (struct temporaries){rewriter->module, .function = rewriter->function};
	put_entry(rewriter, function.signature);
	for (struct cursor in = cursor_over(function.code); in.end - in.at > 1;) {
		const uint8_t *start = in.at;
		struct wasm_instruction instruction = wasm_next_instruction(&in);
		if (in.failed)
			die("it has an instruction that wastgate does not know");
		rewrite_instruction(rewriter, instruction, cursor_since(&in, start));
	}
	struct bytes code = module_keep_code(rewriter->module, &rewriter->code);
	rewriter->module->entities[KIND_FUNCTION].at[rewriter->function].code = code;
}

/* It takes an address and a size, calls the hook, and gives the address of the line. */
static uint32_t add_line_finder(struct rewriter *rewriter, enum access access)
{
	struct text code = {0};
	put_parameters(&code, 2);
	put_i32(&code, access);
	put_hook(rewriter, &code, HOOK_MEMORY);
	PUT(&code, OP_LOCAL_GET, 0);
	put_i32(&code, (uint64_t)NO_LINE);
	PUT(&code, OP_I32_AND);
	return add_function(rewriter->module, TYPES(I32, I32), TYPES(I32), &code);
}

/* It is told whether the module's code is now to run, and forgets the lines that were seen. */
static void add_crossing(struct rewriter *rewriter)
{
	struct text code = {0};
	PUT(&code, OP_LOCAL_GET, 0);
	PUT(&code, OP_GLOBAL_SET, rewriter->is_inside);
	for (uint32_t i = 0; i < 2 * CACHED_LINES; i++) {
		put_i32(&code, (uint64_t)NO_LINE);
		PUT(&code, OP_GLOBAL_SET, rewriter->first_line + i);
	}
	export_hidden(rewriter->module, "cross", KIND_FUNCTION,
	              add_function(rewriter->module, TYPES(I32), NO_TYPES, &code));
}

static void put_segment(struct rewriter *rewriter, enum wasm_kind kind,
                        const struct wasm_segment *segment)
{
	struct text *code = &rewriter->code;
	if (!segment->is_active || !watches(rewriter, kind, segment->target))
		return;
	put_i32(code, kind == KIND_TABLE ? segment->target : WASM_NONE);
	text_add(code, segment->offset.data, segment->offset.size - 1);
	put_i32(code, kind == KIND_TABLE ? segment->functions.count : segment->data.size);
	put_hook(rewriter, code, HOOK_SEGMENT);
}

/* It says where the active segments have gone, which may depend on imported globals. */
static void add_list_of_segments(struct rewriter *rewriter)
{
	FOR_EACH (segment, rewriter->module->data)
		put_segment(rewriter, KIND_MEMORY, segment);
	FOR_EACH (segment, rewriter->module->elements)
		put_segment(rewriter, KIND_TABLE, segment);
	export_hidden(rewriter->module, "segments", KIND_FUNCTION,
	              add_function(rewriter->module, NO_TYPES, NO_TYPES, &rewriter->code));
}

static uint32_t add_hidden_table(struct wasm_module *module, const char *name, uint64_t size)
{
	uint32_t table =
	    add_entity(module, KIND_TABLE,
	               (struct wasm_entity){.exact_type = FUNCREF, .minimum = size, .maximum = size});
	export_hidden(module, name, KIND_TABLE, table);
	return table;
}

static void add_table_of_functions(struct wasm_module *module, uint32_t count)
{
	struct text offset = {0};
	put_i32(&offset, 0);
	struct wasm_segment segment = {.is_active = true,
	                               .names_target = true,
	                               .target = add_hidden_table(module, "functions", count),
	                               .offset = module_keep_code(module, &offset)};
	for (uint32_t i = 0; i < count; i++)
		WASM_APPEND(module, segment.functions, i);
	WASM_APPEND(module, module->elements, segment);
}

void add_watching(struct wasm_module *module)
{
	static struct rewriter rewriter;
	uint32_t functions = module->entities[KIND_FUNCTION].count,
	         tables = module->entities[KIND_TABLE].count;
	rewriter = (struct rewriter){.module = module,
	                             .watches_memory = is_open(module, KIND_MEMORY, 0),
	                             .watches_table = allocate(tables + 1, sizeof(bool))};
	for (uint32_t i = 0; i < tables; i++)
		rewriter.watches_table[i] = is_open(module, KIND_TABLE, i);
	rewriter.hooks = add_hidden_table(module, "hooks", FIRST_CALL_HOOK + module->signatures.count);
	for (enum hook hook = 0; hook < FIRST_CALL_HOOK; hook++)
		rewriter.hook_signatures[hook] = signature_of_hook(module, hook);
	rewriter.is_inside = add_global(module, I32, (struct value){0});
	rewriter.first_line = rewriter.is_inside + 1;
	for (uint32_t i = 0; i < 2 * CACHED_LINES; i++)
		add_global(module, I32, (struct value){0});
	for (enum access access = READS; access <= WRITES_TOO; access++)
		rewriter.line_finders[access] = add_line_finder(&rewriter, access);

	for (; rewriter.function < functions; rewriter.function++)
		if (wasm_entity(module, KIND_FUNCTION, rewriter.function)->import == WASM_NONE)
			rewrite_function(&rewriter);
	add_crossing(&rewriter);
	add_list_of_segments(&rewriter);
	add_table_of_functions(module, functions);
	/* The recorder calls it, once the hooks are in their places. */
	module->start = WASM_NONE;
}
