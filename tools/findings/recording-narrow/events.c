/* Adds the events to a module, and the code that traces one activation. */
#include "findings/recording-narrow/narrow.h"
#include "lib/wasm/host/temporaries.h"
#include "lib/wrapper/parts.h"

struct rewriter {
	struct wasm_module *module;
	struct activation traced;
	uint32_t checkpoint, first_guard; /* functions; those between them have moved up by one */
	uint32_t mix, mix_bytes, event, note, note_bytes;      /* functions */
	uint32_t digest, countdown, activations, trace_length; /* globals */

	/* Of the function in hand. */
	uint32_t function, activation; /* its index as it was, and a local */
	struct temporaries temporaries;
	struct text code;
};

/* Each import is called through a guard, which has the events of a function. */
static uint32_t moved(const struct rewriter *rewriter, uint64_t function)
{
	return (uint32_t)(function < rewriter->checkpoint ? rewriter->first_guard + function
	                                                  : function + 1);
}

static void move_function(struct wasm_instruction *instruction, void *rewriter)
{
	if (has_immediate(instruction->opcode, FUNCTION_INDEX))
		instruction->operand = moved(rewriter, instruction->operand);
}

static void add_checkpoint(struct rewriter *rewriter)
{
	struct wasm_module *module = rewriter->module;
	FOR_EACH (import, module->imports)
		rewriter->checkpoint += import->kind == KIND_FUNCTION;
	uint32_t last = import_function(module, CHECKPOINT_MODULE, CHECKPOINT_NAME,
	                                TYPES(I64, I32, I64), TYPES(I64));
	struct wasm_entity *functions = module->entities[KIND_FUNCTION].at,
	                   checkpoint = functions[last];
	memmove(&functions[rewriter->checkpoint + 1], &functions[rewriter->checkpoint],
	        (last - rewriter->checkpoint) * sizeof *functions);
	functions[rewriter->checkpoint] = checkpoint;
	module->imports.at[checkpoint.import].index = rewriter->checkpoint;
	rewriter->first_guard = last + 1;

	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		FOR_EACH (entity, module->entities[kind])
			entity->code = module_change_code(module, entity->code, move_function, rewriter);
	FOR_EACH (segment, module->elements) {
		FOR_EACH (function, segment->functions)
			*function = *function == WASM_NONE ? WASM_NONE : moved(rewriter, *function);
		FOR_EACH (expression, segment->expressions)
			*expression = module_change_code(module, *expression, move_function, rewriter);
	}
	FOR_EACH (export, module->exports)
		export->index =
		    export->kind == KIND_FUNCTION ? moved(rewriter, export->index) : export->index;
	module->start = module->start == WASM_NONE ? WASM_NONE : moved(rewriter, module->start);
	module->customs.count = 0;
}

/* The step ends at an import, so once the module is armed, a guard ends the run. */
static void add_guard(const struct rewriter *rewriter, uint32_t import)
{
	struct text code = {0};
	PUT(&code, OP_GLOBAL_GET, rewriter->countdown);
	PUT(&code, OP_I64_CONST, 0);
	PUT(&code, OP_I64_GT_S);
	PUT(&code, OP_IF, .type = NO_TYPE);
	PUT(&code, OP_UNREACHABLE);
	PUT(&code, OP_END);
	put_parameters(&code, wasm_signature_of(rewriter->module, import)->params.count);
	PUT(&code, OP_CALL, import);
	add_entity(rewriter->module, KIND_FUNCTION,
	           (struct wasm_entity){
	               .signature = wasm_entity(rewriter->module, KIND_FUNCTION, import)->signature,
	               .code = module_keep_code(rewriter->module, &code)});
}

static void put_increase(struct text *code, uint32_t global, int64_t step)
{
	PUT(code, OP_GLOBAL_GET, global);
	PUT(code, OP_I64_CONST, (uint64_t)step);
	PUT(code, OP_I64_ADD);
	PUT(code, OP_GLOBAL_SET, global);
}

void put_mix(struct text *code, uint32_t global)
{
	PUT(code, OP_GLOBAL_GET, global);
	PUT(code, OP_I64_CONST, 1000003);
	PUT(code, OP_I64_MUL);
	PUT(code, OP_I64_ADD);
	PUT(code, OP_GLOBAL_SET, global);
}

/* It takes an address, a size and a kind, and passes a word for each byte on to a function. */
static uint32_t add_byte_loop(struct wasm_module *module, uint32_t taker)
{
	enum { AT, LEFT, KIND };
	struct text code = {0};
	PUT(&code, OP_LOOP, .type = NO_TYPE);
	PUT(&code, OP_LOCAL_GET, LEFT);
	PUT(&code, OP_IF, .type = NO_TYPE);
	put_word_of(&code, AT, I32, 0);
	PUT(&code, OP_I64_CONST, ADDRESS_SHIFT);
	PUT(&code, OP_I64_SHL);
	PUT(&code, OP_LOCAL_GET, KIND);
	PUT(&code, OP_I64_ADD);
	PUT(&code, OP_LOCAL_GET, AT);
	PUT(&code, OP_I64_LOAD8_U);
	PUT(&code, OP_I64_ADD);
	PUT(&code, OP_CALL, taker);
	for (uint32_t local = AT; local <= LEFT; local++) {
		PUT(&code, OP_LOCAL_GET, local);
		put_i32(&code, local == AT ? 1 : UINT32_MAX);
		PUT(&code, OP_I32_ADD);
		PUT(&code, OP_LOCAL_SET, local);
	}
	PUT(&code, OP_BR, 1);
	PUT(&code, OP_END);
	PUT(&code, OP_END);
	return module->entities[KIND_MEMORY].count
	           ? add_function(module, TYPES(I32, I32, I64), NO_TYPES, &code)
	           : WASM_NONE;
}

static uint32_t add_event(const struct rewriter *rewriter)
{
	enum { FUNCTION, ACTIVATION };
	struct text code = {0};
	put_increase(&code, rewriter->countdown, -1);
	PUT(&code, OP_GLOBAL_GET, rewriter->countdown);
	PUT(&code, OP_I64_EQZ);
	PUT(&code, OP_IF, .type = NO_TYPE);
	PUT(&code, OP_LOCAL_GET, ACTIVATION);
	PUT(&code, OP_I64_CONST, rewriter->traced.number ? rewriter->traced.number : UINT64_MAX);
	PUT(&code, OP_I64_EQ);
	PUT(&code, OP_IF, .type = I64);
	PUT(&code, OP_I64_CONST, 1);
	PUT(&code, OP_ELSE);
	PUT(&code, OP_GLOBAL_GET, rewriter->traced.number ? rewriter->trace_length : rewriter->digest);
	put_parameters(&code, 2);
	PUT(&code, OP_CALL, rewriter->checkpoint);
	PUT(&code, OP_END);
	PUT(&code, OP_GLOBAL_SET, rewriter->countdown);
	PUT(&code, OP_END);
	return add_function(rewriter->module, TYPES(I32, I64), NO_TYPES, &code);
}

/* Only an oracle runs this, so it may have a memory of its own. */
static void add_tracing(struct rewriter *rewriter)
{
	struct wasm_module *module = rewriter->module;
	bool has_memory = module->entities[KIND_MEMORY].count;
	uint32_t memory =
	    add_entity(module, KIND_MEMORY,
	               (struct wasm_entity){.minimum = MOST_TRACE_PAGES, .maximum = UINT64_MAX});
	struct text code = {0};
	PUT(&code, OP_GLOBAL_GET, rewriter->trace_length);
	PUT(&code, OP_I32_WRAP_I64);
	PUT(&code, OP_LOCAL_GET, 0);
	PUT(&code, OP_I64_STORE, memory);
	put_increase(&code, rewriter->trace_length, sizeof(uint64_t));
	rewriter->note = add_function(module, TYPES(I64), NO_TYPES, &code);
	rewriter->note_bytes = has_memory ? add_byte_loop(module, rewriter->note) : WASM_NONE;

	wasm_type words[WORDS_PER_READ];
	for (uint32_t i = 0; i < WORDS_PER_READ; i++) {
		words[i] = I64;
		PUT(&code, OP_LOCAL_GET, 0);
		PUT(&code, OP_I64_LOAD, memory, .offset = i * sizeof(uint64_t));
	}
	add_export(module, bytes_of(READ_TRACE), KIND_FUNCTION,
	           add_function(module, TYPES(I32), (struct type_list){words, WORDS_PER_READ}, &code));
}

static void add_helpers(struct rewriter *rewriter)
{
	struct wasm_module *module = rewriter->module;
	struct text code = {0};
	PUT(&code, OP_LOCAL_GET, 0);
	put_mix(&code, rewriter->digest);
	rewriter->mix = add_function(module, TYPES(I64), NO_TYPES, &code);
	rewriter->mix_bytes = add_byte_loop(module, rewriter->mix);
	rewriter->event = add_event(rewriter);

	PUT(&code, OP_LOCAL_GET, 0);
	PUT(&code, OP_GLOBAL_SET, rewriter->countdown);
	PUT(&code, OP_I64_CONST, 0);
	PUT(&code, OP_GLOBAL_SET, rewriter->digest);
	add_export(module, bytes_of(ARM), KIND_FUNCTION,
	           add_function(module, TYPES(I64), NO_TYPES, &code));
	if (rewriter->traced.number)
		add_tracing(rewriter);
}

static void put_event(struct rewriter *rewriter, bool goes_on)
{
	put_i32(&rewriter->code, rewriter->function);
	encode_instruction(&rewriter->code, goes_on ? INSTRUCTION(OP_LOCAL_GET, rewriter->activation)
	                                            : INSTRUCTION(OP_I64_CONST, 0));
	PUT(&rewriter->code, OP_CALL, rewriter->event);
}

static void put_mix_of(struct rewriter *rewriter, uint32_t local, wasm_type type)
{
	for (uint32_t word = 0; type <= V128 && word < words_in(type); word++) {
		put_word_of(&rewriter->code, local, type, word);
		PUT(&rewriter->code, OP_CALL, rewriter->mix);
	}
}

/* Keeps a copy of the number on top of the stack. Gives WASM_NONE for anything else. */
static uint32_t put_copy(struct rewriter *rewriter, wasm_type type)
{
	if (type > V128)
		return WASM_NONE;
	uint32_t local = temporary(&rewriter->temporaries, 0, type);
	PUT(&rewriter->code, OP_LOCAL_TEE, local);
	return local;
}

/* If it is true, an `if` has been opened for the activation that is traced. */
static bool put_if_traced(struct rewriter *rewriter, enum trace_kind kind, uint64_t index,
                          bool is_of_bytes)
{
	struct text *code = &rewriter->code;
	if (!rewriter->traced.number || rewriter->traced.function != rewriter->function)
		return false;
	PUT(code, OP_LOCAL_GET, rewriter->activation);
	PUT(code, OP_I64_CONST, rewriter->traced.number);
	PUT(code, OP_I64_EQ);
	PUT(code, OP_IF, .type = NO_TYPE);
	if (!is_of_bytes) {
		PUT(code, OP_I64_CONST, (uint64_t)kind << KIND_SHIFT | index);
		PUT(code, OP_CALL, rewriter->note);
	}
	return true;
}

static void trace_value(struct rewriter *rewriter, enum trace_kind kind, uint64_t index,
                        uint32_t local, wasm_type type)
{
	if (!put_if_traced(rewriter, kind, index, false))
		return;
	if (type <= V128)
		put_word_of(&rewriter->code, local, type, 0);
	else
		PUT(&rewriter->code, OP_I64_CONST, 0);
	PUT(&rewriter->code, OP_CALL, rewriter->note);
	PUT(&rewriter->code, OP_END);
}

/* Has a function take the bytes that an access loads or stores. */
static void put_bytes(struct rewriter *rewriter, struct wasm_instruction access,
                      struct set_aside operands, enum trace_kind kind, uint32_t taker)
{
	struct text *code = &rewriter->code;
	uint8_t width = operation_of(access.opcode)->width;
	if (access.opcode == OP_MEMORY_COPY && kind == TRACE_LOAD)
		PUT(code, OP_LOCAL_GET, operands.locals[1]);
	else
		put_address(code, operands, access.offset);
	if (width)
		put_i32(code, width);
	else
		PUT(code, OP_LOCAL_GET, operands.locals[2]);
	PUT(code, OP_I64_CONST, (uint64_t)kind << KIND_SHIFT);
	PUT(code, OP_CALL, taker);
}

static void trace_bytes(struct rewriter *rewriter, struct wasm_instruction access,
                        struct set_aside operands, enum trace_kind kind)
{
	if (put_if_traced(rewriter, kind, 0, true)) {
		put_bytes(rewriter, access, operands, kind, rewriter->note_bytes);
		PUT(&rewriter->code, OP_END);
	}
}

static void rewrite_access(struct rewriter *rewriter, struct wasm_instruction access,
                           struct bytes encoded)
{
	const struct operation *operation = operation_of(access.opcode);
	bool stores = operation->effects & WRITES_STATE,
	     loads = access.opcode == OP_MEMORY_COPY || operation->give_count;
	struct set_aside operands = {0};
	if (stores || (rewriter->traced.number && rewriter->traced.function == rewriter->function))
		operands = put_aside(&rewriter->code, &rewriter->temporaries, access);
	if (loads)
		trace_bytes(rewriter, access, operands, TRACE_LOAD);
	put_back(&rewriter->code, operands);
	text_add(&rewriter->code, encoded.data, encoded.size);
	if (!stores)
		return;
	trace_bytes(rewriter, access, operands, TRACE_STORE);
	put_bytes(rewriter, access, operands, TRACE_STORE, rewriter->mix_bytes);
	put_event(rewriter, true);
}

static wasm_type last_of(struct wasm_types types)
{
	return types.count ? types.at[types.count - 1] : NO_TYPE;
}

static void put_exit(struct rewriter *rewriter)
{
	wasm_type type =
	    last_of(wasm_signature_of(rewriter->module, rewriter->temporaries.function)->results);
	put_mix_of(rewriter, put_copy(rewriter, type), type);
	put_event(rewriter, false);
}

static void follow_global(struct rewriter *rewriter, struct wasm_instruction instruction)
{
	wasm_type type =
	    wasm_entity(rewriter->module, KIND_GLOBAL, (uint32_t)instruction.operand)->type;
	bool sets = instruction.opcode == OP_GLOBAL_SET;
	if (type > V128 || instruction.operand >= rewriter->digest)
		return;
	uint32_t local = temporary(&rewriter->temporaries, 0, type);
	PUT(&rewriter->code, OP_GLOBAL_GET, instruction.operand);
	PUT(&rewriter->code, OP_LOCAL_SET, local);
	trace_value(rewriter, sets ? TRACE_SET : TRACE_GET, instruction.operand, local, type);
	if (sets) {
		put_mix_of(rewriter, local, type);
		put_event(rewriter, true);
	}
}

static void follow_call(struct rewriter *rewriter, const struct wasm_signature *callee)
{
	wasm_type type = last_of(callee->results);
	trace_value(rewriter, TRACE_RESULT, 0, put_copy(rewriter, type), type);
	put_event(rewriter, true);
}

static void rewrite_instruction(struct rewriter *rewriter, struct wasm_instruction instruction,
                                struct bytes encoded)
{
	uint32_t opcode = instruction.opcode;
	bool is_bulk = opcode == OP_MEMORY_COPY || opcode == OP_MEMORY_FILL || opcode == OP_MEMORY_INIT;
	if (is_bulk || has_immediate(opcode, MEMORY_ARGUMENT)) {
		rewrite_access(rewriter, instruction, encoded);
		return;
	}
	if (opcode == OP_RETURN)
		put_exit(rewriter);
	text_add(&rewriter->code, encoded.data, encoded.size);
	if (opcode == OP_LOOP)
		put_event(rewriter, true);
	else if (opcode == OP_GLOBAL_GET || opcode == OP_GLOBAL_SET)
		follow_global(rewriter, instruction);
	else if (opcode == OP_CALL)
		follow_call(rewriter, wasm_signature_of(rewriter->module, (uint32_t)instruction.operand));
	else if (opcode == OP_CALL_INDIRECT)
		follow_call(rewriter, &rewriter->module->signatures.at[instruction.operand]);
}

static void rewrite_function(struct rewriter *rewriter, uint32_t index)
{
	struct wasm_module *module = rewriter->module;
	struct wasm_signature signature = *wasm_signature_of(module, index);
	struct text *code = &rewriter->code;
	rewriter->function = index < rewriter->first_guard ? index - 1 : index - rewriter->first_guard;
	rewriter->temporaries = (struct temporaries){module, .function = index};
	rewriter->activation = add_local(module, index, I64);
	put_increase(code, rewriter->activations, 1);
	PUT(code, OP_GLOBAL_GET, rewriter->activations);
	PUT(code, OP_LOCAL_SET, rewriter->activation);
	for (uint32_t i = 0; i < signature.params.count; i++) {
		trace_value(rewriter, TRACE_ARGUMENT, 0, i, signature.params.at[i]);
		put_mix_of(rewriter, i, signature.params.at[i]);
	}
	put_event(rewriter, true);

	/* The function's own `end` now ends this block. */
	if (signature.results.count > 1)
		PUT(code, OP_BLOCK, add_signature(module, NO_TYPES, exact_types(signature.results)),
		    .type = BY_SIGNATURE);
	else
		PUT(code, OP_BLOCK, .type = signature.results.count ? *signature.results.exact : NO_TYPE);
	uint32_t place = 0;
	for (struct cursor in = cursor_over(wasm_entity(module, KIND_FUNCTION, index)->code);
	     in.at != in.end;) {
		const uint8_t *start = in.at;
		struct wasm_instruction instruction = wasm_next_instruction(&in);
		rewrite_instruction(rewriter, instruction, cursor_since(&in, start));
		place++;
		if (ends_run(instruction.opcode))
			trace_value(rewriter, TRACE_RUN, place, 0, NO_TYPE);
	}
	put_exit(rewriter);
	struct bytes body = module_keep_code(module, code);
	module->entities[KIND_FUNCTION].at[index].code = body;
}

struct text with_events(struct bytes binary, struct activation traced)
{
	struct wasm_module *module = module_read(binary);
	struct rewriter rewriter = {.module = module, .traced = traced};
	add_checkpoint(&rewriter);
	uint32_t *globals[] = {&rewriter.digest, &rewriter.countdown, &rewriter.activations,
	                       &rewriter.trace_length};
	for (size_t i = 0; i < COUNT(globals); i++)
		*globals[i] = add_global(module, I64, (struct value){0});
	for (uint32_t import = 0; import < rewriter.checkpoint; import++)
		add_guard(&rewriter, import);
	uint32_t functions = module->entities[KIND_FUNCTION].count;
	add_helpers(&rewriter);
	for (uint32_t index = rewriter.checkpoint + 1; index < functions; index++)
		rewrite_function(&rewriter, index);
	return module_finish(module);
}
