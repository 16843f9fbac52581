/*
 * A copy of the module for the oracle, which tells probes of each block that it enters and each
 * float that it computes. They are called through a table of their own, so that no index moves.
 */
#include "generate/program-gen/program.h"
#include "lib/wasm/host/arithmetic.h"

static void emit_probe(struct text *code, enum probe_slot slot)
{
	text_add_byte(code, OP_I32_CONST);
	encode_signed(code, slot);
	text_add_byte(code, OP_CALL_INDIRECT);
	encode_unsigned(code, subject.wasm->signatures.count + slot);
	encode_unsigned(code, subject.wasm->entities[KIND_TABLE].count);
}

static void emit_block(struct text *code, uint32_t number)
{
	text_add_byte(code, OP_I32_CONST);
	encode_signed(code, number);
	emit_probe(code, SLOT_BLOCK);
}

/* For an instruction whose result the spec may leave open. SLOTS for any other. */
static enum probe_slot slot_after(uint32_t opcode)
{
	static const enum probe_slot slots[] = {[ONE_F32] = SLOT_F32,
	                                        [ONE_F64] = SLOT_F64,
	                                        [FOUR_F32] = SLOT_F32X4,
	                                        [TWO_F64] = SLOT_F64X2};
	if (is_relaxed(opcode))
		return SLOT_OPEN;
	return arithmetic_of(opcode) ? slots[arithmetic_of(opcode)->to] : SLOTS;
}

static bool begins_block(uint32_t opcode)
{
	return opcode == OP_LOOP || opcode == OP_IF || opcode == OP_ELSE || opcode == OP_BR_IF ||
	       opcode == OP_END;
}

static void emit_body(struct text *body, uint32_t function, struct bytes whole,
                      struct instrumented *made)
{
	struct bytes code = wasm_entity(subject.wasm, KIND_FUNCTION, function)->code;
	text_add(body, whole.data, whole.size - code.size);
	emit_block(body, function);
	made->blocks++;
	for (struct cursor in = cursor_over(code); in.at != in.end;) {
		const uint8_t *start = in.at;
		uint32_t opcode = wasm_next_instruction(&in).opcode;
		if (in.failed)
			die("%s has an instruction that wastgate does not know, in function %" PRIu32,
			    subject.name, function);
		if (opcode == OP_MEMORY_GROW || opcode == OP_TABLE_GROW)
			emit_probe(body, SLOT_GROW);
		text_add(body, start, (size_t)(in.at - start));
		enum probe_slot slot = slot_after(opcode);
		if (slot != SLOTS)
			emit_probe(body, slot);
		if (begins_block(opcode) && in.at != in.end && *in.at != OP_END && *in.at != OP_ELSE) {
			emit_block(body, ++made->last_number);
			made->blocks++;
		}
	}
}

static void export_by_index(struct vector *exports, const char *stem, enum wasm_kind kind,
                            uint32_t index)
{
	char *name = format("%s%" PRIu32, stem, index);
	encode_export(exports, (struct wasm_export){bytes_of(name), kind, index});
	free(name);
}

static struct vector make_exports(void)
{
	const struct wasm_module *wasm = subject.wasm;
	struct vector exports = {0};
	encode_export(&exports, (struct wasm_export){bytes_of("probes"), KIND_TABLE,
	                                             wasm->entities[KIND_TABLE].count});
	if (subject.memory.data)
		encode_export(&exports, (struct wasm_export){bytes_of("memory"), KIND_MEMORY, 0});
	for (uint32_t i = 0; i < wasm->entities[KIND_GLOBAL].count; i++)
		if (wasm_entity(wasm, KIND_GLOBAL, i)->is_mutable)
			export_by_index(&exports, "g", KIND_GLOBAL, i);
	/* All of them, since only a function that is exported or in a segment may be taken by ref.func.
	 */
	for (uint32_t i = 0; i < wasm->entities[KIND_FUNCTION].count; i++)
		export_by_index(&exports, "f", KIND_FUNCTION, i);
	return exports;
}

struct instrumented instrument(void)
{
	const struct wasm_module *wasm = subject.wasm;
	uint32_t functions = wasm->entities[KIND_FUNCTION].count;
	struct instrumented made = {.last_number = functions};
	struct vector types = section_items(wasm, SECTION_TYPE),
	              tables = section_items(wasm, SECTION_TABLE), exports = make_exports(),
	              bodies = {0};
	/* By slot: i32 to nothing, each float or vector to itself, nothing to nothing, and i32 to i32.
	 */
	EMIT(&types.items, "\x60\1\x7f\0"
	                   "\x60\1\x7d\1\x7d"
	                   "\x60\1\x7c\1\x7c"
	                   "\x60\1\x7b\1\x7b"
	                   "\x60\1\x7b\1\x7b"
	                   "\x60\0\0"
	                   "\x60\1\x7f\1\x7f");
	types.count += SLOTS;
	text_add(vector_item(&tables), (uint8_t[]){0x70, 0, SLOTS}, 3); /* funcref, with a minimum */

	struct cursor section = cursor_over(wasm->sections[SECTION_CODE]);
	struct text body = {0};
	uint32_t count = cursor_count(&section);
	if (count > functions)
		die("%s is not a valid module: it has more bodies than functions", subject.name);
	for (uint32_t i = functions - count; i < functions; i++) {
		text_clear(&body);
		emit_body(&body, i, cursor_sized(&section), &made);
		encode_sized(vector_item(&bodies), text_bytes(&body));
	}
	free(body.data);
	/* The start function would run before the probes are in their table. */
	made.binary = replace_sections(subject.binary,
	                               (struct vector *[SECTION_KINDS]){[SECTION_TYPE] = &types,
	                                                                [SECTION_TABLE] = &tables,
	                                                                [SECTION_EXPORT] = &exports,
	                                                                [SECTION_CODE] = &bodies},
	                               true);
	return made;
}
