/* Instantiates and calls synth's relocatable objects, in which synth-rename has chosen the names.
 */
#include "object.h"
#include "runner/cpu.h"

/* A call in progress. Stubs keep nothing on the stack, where arguments may lie. */
static struct frame {
	struct instance *instance;
	struct bases bases;
	uint32_t function;
} frames[256];
static uint32_t depth;

/* spectest's functions only print. */
static void do_nothing(void)
{
}

bool embed_calls_stand_ins(void)
{
	return true;
}

bool embed_calls_back(void)
{
	return true;
}

enum { MOST_WORDS = 16, WORD = sizeof(uintptr_t) };

/* Integers reach a C function as a row of words, first in registers and then on the stack. */
static uint64_t stand_in(uintptr_t w0, uintptr_t w1, uintptr_t w2, uintptr_t w3, uintptr_t w4,
                         uintptr_t w5, uintptr_t w6, uintptr_t w7, uintptr_t w8, uintptr_t w9,
                         uintptr_t w10, uintptr_t w11, uintptr_t w12, uintptr_t w13, uintptr_t w14,
                         uintptr_t w15)
{
	const uintptr_t words[MOST_WORDS] = {w0, w1, w2,  w3,  w4,  w5,  w6,  w7,
	                                     w8, w9, w10, w11, w12, w13, w14, w15};
	const struct frame *frame = &frames[depth - 1];
	const struct wasm_signature *signature =
	    wasm_signature_of(&frame->instance->module, frame->function);
	uint64_t arguments[MOST_WORDS] = {0};
	bool fits = signature->results.count <= 1 &&
	            (!signature->results.count || signature->results.at[0] <= I64);
	for (uint32_t i = 0, at = 0; fits && i < signature->params.count; i++) {
		uint32_t size = signature->params.at[i] == I64 ? sizeof(uint64_t) / WORD : 1;
		at += size == 2 && (cpu.aligns_pairs || at >= cpu.argument_count) ? at % 2 : 0;
		if ((fits = signature->params.at[i] <= I64 && at + size <= MOST_WORDS))
			memcpy(&arguments[i], &words[at], size * WORD);
		at += size;
	}
	if (!fits)
		finish(OUTCOME_UNSUPPORTED,
		       "the adapter passes a stand-in only a few integers, and takes one back");
	uint64_t result = call_stand_in(
	    frame->instance,
	    wasm_entity(&frame->instance->module, KIND_FUNCTION, frame->function)->import, arguments);
	depth = (uint32_t)(frame - frames) + 1;
	return result;
}

const struct symbol *code_of(const struct instance *instance, uint32_t function)
{
	const struct symbol *code = find_symbol(instance, "f", function);
	if (!code)
		code = find_symbol(instance, "func_", function);
	return code && code->size ? code : NULL;
}

static struct bases enter(struct instance *instance, uint32_t function)
{
	const struct instance *asked = instance;
	instance = find_owner(instance, KIND_FUNCTION, &function);
	if (depth == COUNT(frames))
		finish(OUTCOME_UNSUPPORTED, "calls between modules are nested too deeply");
	struct frame *frame = &frames[depth++];
	*frame = (struct frame){instance, {.target = (uintptr_t)do_nothing}, function};
	if (instance == &spectest)
		return frame->bases;
	if (wasm_entity(&instance->module, KIND_FUNCTION, function)->import != WASM_NONE) {
		frame->bases.target = (uintptr_t)stand_in;
		return frame->bases;
	}

	const struct symbol *code = code_of(instance, function);
	if (!code && instance == asked && (depth == 1 || frame[-1].bases.target == (uintptr_t)stand_in))
		finish(REPORT_NO_CODE, "%u", function);
	if (!code)
		finish(OUTCOME_DECLINED, "it calls a function of another module that was skipped");
	state_enter(instance);
	frame->bases = backend_bases(instance, function);
	frame->bases.target = code->address;
	return frame->bases;
}

const struct bases *import_enter(uint32_t function, uintptr_t return_address)
{
	struct frame *caller = &frames[depth - 1];
	caller->bases.target = return_address;
	enter(caller->instance, function);
	return &frames[depth - 1].bases;
}

const struct bases *import_leave(void)
{
	struct frame *caller = &frames[--depth - 1];
	state_enter(caller->instance);
	return &caller->bases;
}

static void call(struct instance *instance, uint32_t function, struct value *values)
{
	const struct wasm_signature *signature = wasm_signature_of(&instance->module, function);
	/* It begins above the frames of the imports that wait. */
	depth = 0;
	for (uint32_t left = waiting_imports; left; depth++)
		left -= frames[depth].bases.target == (uintptr_t)stand_in;
	struct bases bases = enter(instance, function);
	begin_with_arguments(signature, values);
	for (uint32_t i = 0; i < base_register_count; i++)
		call_set_register(base_registers[i], bases.values[i]);
	call_checked(bases.target);
	take_results(signature, values);
}

void embed_instantiate(struct instance *instance)
{
	state_create(instance);
	backend_instantiate(instance);
	if (instance->module.start != WASM_NONE)
		call(instance, instance->module.start, NULL);
}

void embed_invoke(struct instance *instance, const struct wasm_export *export, struct value *values)
{
	uint32_t function = export->index;
	if (find_owner(instance, KIND_FUNCTION, &function) == &spectest)
		finish(OUTCOME_SKIPPED, "the export is wastgate's own function");
	call(instance, export->index, values);
}

struct value embed_get(struct instance *instance, const struct wasm_export *export)
{
	uint32_t global = export->index;
	struct instance *owner = find_owner(instance, KIND_GLOBAL, &global);
	enum value_type type = wasm_entity(&owner->module, KIND_GLOBAL, global)->type;
	if (owner == &spectest)
		finish(OUTCOME_SKIPPED, "the export is wastgate's own global");
	if (type > I64)
		finish(OUTCOME_DECLINED, "it keeps no global that is not an integer");
	state_enter(owner);
	struct value value = {0};
	memcpy(&value, backend_global(owner, global), width_of(type));
	return value;
}
