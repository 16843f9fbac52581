/* Builds a module of one function, with the bytes that it read and with stubs for what it called.
 */
#include "findings/recording-narrow/narrow.h"
#include "lib/base/map.h"
#include "lib/script/literal.h"
#include "lib/wasm/host/temporaries.h"
#include "lib/wrapper/parts.h"

/* A byte of memory or a global, as the function has seen it. */
struct cell {
	uint64_t place, first, now;
};

struct builder {
	const struct wasm_module *original;
	struct wasm_module *module;
	struct map cells;
	LIST(const struct cell *) bytes; /* that were read before anything was stored there */
	uint64_t memory_size;
	bool *has_run;                /* by the place of an instruction */
	uint32_t *globals, *stubs[2]; /* one more than each new index; the second for indirect calls */
	struct text arguments, looks;

	/* A function that does what the next callee did, and gives its result. */
	uint32_t next_call, calls, passed; /* the last two are globals */
	uint64_t call_count, last_result;
	struct text all_calls, last_call;
};

static void look_at(struct builder *builder, const char *name, uint32_t global)
{
	add_export(builder->module, bytes_of(name), KIND_GLOBAL, global);
	text_printf(&builder->looks, "(get \"%s\")\n", name);
}

static uint32_t global_for(struct builder *builder, uint64_t index, uint64_t bits)
{
	const struct wasm_entity *old = wasm_entity(builder->original, KIND_GLOBAL, (uint32_t)index);
	if (!builder->globals[index]) {
		builder->globals[index] =
		    add_global(builder->module, old->exact_type, (struct value){bits, 0}) + 1;
		if (old->is_mutable && old->type <= V128)
			look_at(builder, format("global%" PRIu64, index), builder->globals[index] - 1);
	}
	return builder->globals[index] - 1;
}

/* True if it holds something else than when the function last saw it, which a callee must have put
 * there. */
static bool has_changed(struct builder *builder, bool is_byte, uint64_t place, uint64_t value,
                        bool is_read)
{
	char *key = format("%d %" PRIu64, is_byte, place);
	struct cell *cell = map_get(&builder->cells, key);
	if (!cell) {
		map_set(&builder->cells, key, cell = allocate(1, sizeof *cell));
		*cell = (struct cell){place, value, value};
		if (is_byte && is_read && value)
			APPEND(builder->bytes, cell);
	}
	free(key);
	bool has = is_read && cell->now != value;
	cell->now = value;
	return has;
}

static void take_byte(struct builder *builder, uint32_t address, uint8_t value, bool is_read)
{
	builder->memory_size =
	    address < builder->memory_size ? builder->memory_size : (uint64_t)address + 1;
	if (!has_changed(builder, true, address, value, is_read))
		return;
	put_i32(&builder->last_call, address);
	put_i32(&builder->last_call, value);
	PUT(&builder->last_call, OP_I32_STORE8);
}

static void take_global(struct builder *builder, uint32_t index, uint64_t value, bool is_read)
{
	uint32_t global = global_for(builder, index, is_read ? value : 0);
	if (!has_changed(builder, false, index, value, is_read))
		return;
	encode_instruction(&builder->last_call,
	                   constant_of(wasm_entity(builder->module, KIND_GLOBAL, global)->type,
	                               (struct value){value, 0}));
	PUT(&builder->last_call, OP_GLOBAL_SET, global);
}

static void put_if_call(struct builder *builder, uint32_t comparison)
{
	PUT(&builder->all_calls, OP_GLOBAL_GET, builder->calls);
	put_i32(&builder->all_calls, builder->call_count);
	PUT(&builder->all_calls, comparison);
	PUT(&builder->all_calls, OP_IF, .type = NO_TYPE);
}

static void end_last_call(struct builder *builder)
{
	if (!builder->last_call.size && !builder->last_result)
		return;
	put_if_call(builder, OP_I32_EQ);
	text_add(&builder->all_calls, text_string(&builder->last_call), builder->last_call.size);
	PUT(&builder->all_calls, OP_I64_CONST, builder->last_result);
	PUT(&builder->all_calls, OP_RETURN);
	PUT(&builder->all_calls, OP_END);
	text_clear(&builder->last_call);
}

/* A call past those of the trace traps, so that nothing covers up what has gone wrong. */
static void take_trace(struct builder *builder, struct wasm_types params, struct trace trace)
{
	PUT(&builder->all_calls, OP_GLOBAL_GET, builder->calls);
	put_i32(&builder->all_calls, 1);
	PUT(&builder->all_calls, OP_I32_ADD);
	PUT(&builder->all_calls, OP_GLOBAL_SET, builder->calls);
	for (size_t i = 0, argument = 0; i < trace.count; i++) {
		uint64_t word = trace.at[i], kind = word >> KIND_SHIFT;
		uint64_t value = kind == TRACE_LOAD || kind == TRACE_STORE || i + 1 == trace.count
		                     ? (uint8_t)word
		                     : trace.at[++i];
		if (kind == TRACE_LOAD || kind == TRACE_STORE) {
			take_byte(builder, (uint32_t)(word >> ADDRESS_SHIFT), (uint8_t)value,
			          kind == TRACE_LOAD);
		} else if (kind == TRACE_GET || kind == TRACE_SET) {
			take_global(builder, (uint32_t)word, value, kind == TRACE_GET);
		} else if (kind == TRACE_RUN) {
			builder->has_run[(uint32_t)word] = true;
		} else if (kind == TRACE_ARGUMENT && argument < params.count) {
			text_put(&builder->arguments, " ");
			put_constant(&builder->arguments,
			             (struct typed_value){params.at[argument++], {value, 0}});
		} else {
			end_last_call(builder);
			builder->call_count++;
			builder->last_result = value;
		}
	}
	end_last_call(builder);
	put_if_call(builder, OP_I32_GT_U);
	PUT(&builder->all_calls, OP_UNREACHABLE);
	PUT(&builder->all_calls, OP_END);
	PUT(&builder->all_calls, OP_I64_CONST, 0);
	builder->next_call = add_function(builder->module, NO_TYPES, TYPES(I64), &builder->all_calls);
}

/* It adds its arguments to a digest. That of an indirect call takes the index too. */
static uint32_t add_stub(struct builder *builder, const struct wasm_signature *signature,
                         bool is_indirect)
{
	uint32_t count = signature->params.count + is_indirect;
	wasm_type params[count + 1];
	struct text code = {0};
	for (uint32_t i = 0; i < count; i++) {
		params[i] = i < signature->params.count ? signature->params.exact[i] : I32;
		if (params[i] <= V128) {
			put_word_of(&code, i, params[i], 0);
			put_mix(&code, builder->passed);
		}
	}
	PUT(&code, OP_CALL, builder->next_call);
	PUT(&code, OP_LOCAL_SET, count);
	for (uint32_t i = 0; i < signature->results.count; i++)
		if (signature->results.at[i] <= V128)
			put_value_from(&code, signature->results.at[i], count, count);
		else
			encode_instruction(&code, constant_of(signature->results.exact[i], (struct value){0}));
	uint32_t stub = add_function(builder->module, (struct type_list){params, count},
	                             exact_types(signature->results), &code);
	add_local(builder->module, stub, I64);
	return stub;
}

static void redirect(struct wasm_instruction *instruction, void *context)
{
	struct builder *builder = context;
	uint32_t opcode = instruction->opcode;
	bool is_indirect = opcode == OP_CALL_INDIRECT || opcode == OP_RETURN_CALL_INDIRECT;
	if (has_immediate(opcode, GLOBAL_INDEX))
		instruction->operand = global_for(builder, instruction->operand, 0);
	if (!is_indirect && opcode != OP_CALL && opcode != OP_RETURN_CALL)
		return;
	uint64_t signature =
	    is_indirect ? instruction->operand
	                : wasm_entity(builder->original, KIND_FUNCTION, (uint32_t)instruction->operand)
	                      ->signature;
	uint32_t *stub = &builder->stubs[is_indirect][signature];
	if (!*stub)
		*stub = add_stub(builder, &builder->original->signatures.at[signature], is_indirect) + 1;
	*instruction = INSTRUCTION(effects_of(opcode) & JUMPS ? OP_RETURN_CALL : OP_CALL, *stub - 1);
}

static int by_place(const void *left, const void *right)
{
	const struct cell *a = *(const struct cell *const *)left,
	                  *b = *(const struct cell *const *)right;
	return (a->place > b->place) - (a->place < b->place);
}

static void add_memory(struct builder *builder)
{
	enum { LONGEST_GAP = 16 };
	struct wasm_module *module = builder->module;
	struct wasm_entity memory = {.minimum = builder->memory_size / WASM_PAGE + 1,
	                             .maximum = UINT64_MAX};
	add_export(module, bytes_of("memory"), KIND_MEMORY, add_entity(module, KIND_MEMORY, memory));
	SORT(builder->bytes, by_place);
	struct text data = {0}, offset = {0};
	for (size_t i = 0; i < builder->bytes.count; text_clear(&data)) {
		uint64_t start = builder->bytes.at[i]->place;
		for (; i < builder->bytes.count &&
		       builder->bytes.at[i]->place <= start + data.size + LONGEST_GAP;
		     i++) {
			while (start + data.size < builder->bytes.at[i]->place)
				text_add_byte(&data, 0);
			text_add_byte(&data, (uint8_t)builder->bytes.at[i]->first);
		}
		put_i32(&offset, start);
		struct wasm_segment segment = {.is_active = true,
		                               .offset = module_keep_code(module, &offset),
		                               .data = module_keep(module, text_bytes(&data))};
		WASM_APPEND(module, module->data, segment);
	}
	free(data.data);
}

struct standalone standalone_of(struct wasm_module *module, uint32_t function, struct trace trace)
{
	static struct builder builder;
	builder = (struct builder){
	    .original = module,
	    .has_run =
	        allocate(wasm_entity(module, KIND_FUNCTION, function)->code.size + 1, sizeof(bool)),
	    .module = module_with_types_of(module),
	    .globals = allocate(module->entities[KIND_GLOBAL].count + 1, sizeof(uint32_t)),
	    .stubs = {allocate(module->signatures.count, sizeof(uint32_t)),
	              allocate(module->signatures.count, sizeof(uint32_t))}};
	builder.calls = add_global(builder.module, I32, (struct value){0});
	builder.passed = add_global(builder.module, I64, (struct value){0});
	look_at(&builder, "calls", builder.calls);
	look_at(&builder, "passed", builder.passed);
	FOR_EACH (tag, module->entities[KIND_TAG])
		add_entity(builder.module, KIND_TAG, *tag);
	take_trace(&builder, wasm_signature_of(module, function)->params, trace);
	add_memory(&builder);

	struct wasm_entity copy = *wasm_entity(module, KIND_FUNCTION, function);
	copy.code = module_change_code(builder.module, pruned_code(module, function, builder.has_run),
	                               redirect, &builder);
	char *name = format("function%" PRIu32, function);
	add_export(builder.module, bytes_of(name), KIND_FUNCTION,
	           add_entity(builder.module, KIND_FUNCTION, copy));

	struct text binary = module_finish(builder.module), script = {0};
	text_put(&script, "(module binary ");
	put_string(&script, text_bytes(&binary));
	text_printf(&script, ")\n(invoke \"%s\"%s)\n%s(effects \"memory\")\n", name,
	            text_string(&builder.arguments), builder.looks.data);
	return (struct standalone){script.data, text_string(&builder.arguments)};
}
