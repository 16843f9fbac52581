#include "blame/oracle-consult/rewrite.h"

#include "lib/base/record.h"

enum { FUNCTION_TYPE = 0x60, TYPE_I32 = 0x7f, NULLABLE = 0x63, NOT_NULLABLE = 0x64 };

void emit(struct text *code, uint32_t opcode)
{
	text_add_byte(code, (uint8_t)(opcode > 0xff ? opcode >> 16 : opcode));
	if (opcode > 0xff)
		encode_unsigned(code, opcode & 0xffff);
}

void emit_indexed(struct text *code, uint32_t opcode, uint32_t index)
{
	emit(code, opcode);
	encode_unsigned(code, index);
}

void emit_constant(struct text *code, uint32_t opcode, int64_t value)
{
	emit(code, opcode);
	encode_signed(code, value);
}

void emit_global(const struct rewriter *rewriter, struct text *code, uint32_t opcode,
                 enum added_global global)
{
	emit_indexed(code, opcode, rewriter->module->entities[KIND_GLOBAL].count + global);
}

void emit_helper_call(struct rewriter *rewriter, struct text *code, const char *params,
                      const char *results, struct text *body)
{
	emit(body, OP_END);
	char *spelled = escape(text_bytes(body)), *key = format("%s %s %s", params, results, spelled);
	uint32_t *index = map_get(&rewriter->helpers, key), added = rewriter->functions.count;
	if (!index) {
		map_set(&rewriter->helpers, key, index = allocate(1, sizeof *index));
		*index = rewriter->module->entities[KIND_FUNCTION].count + added;
		text_add_byte(vector_item(&rewriter->types), FUNCTION_TYPE);
		encode_sized(&rewriter->types.items, bytes_of(params));
		encode_sized(&rewriter->types.items, bytes_of(results));
		encode_unsigned(vector_item(&rewriter->functions),
		                rewriter->module->signatures.count + added);
		encode_sized(vector_item(&rewriter->bodies), text_bytes(body));
	}
	emit_indexed(code, OP_CALL, *index);
	free(key);
	free(spelled);
	free(body->data);
}

unsigned sites_in(const struct wasm_module *module)
{
	unsigned sites = 0;
	for (uint32_t i = 0; i < module->entities[KIND_FUNCTION].count; i++) {
		struct cursor code = cursor_over(wasm_entity(module, KIND_FUNCTION, i)->code);
		while (code.at != code.end)
			sites |= site_of(wasm_next_instruction(&code).opcode);
		if (code.failed)
			return 0;
	}
	return sites;
}

/* Copies the declarations with one more i32, and returns how many locals they had. */
static uint32_t add_local(struct text *out, struct cursor *in)
{
	uint32_t runs = cursor_count(in), locals = 0;
	const uint8_t *start = in->at;
	for (uint32_t i = 0; i < runs; i++) {
		locals += (uint32_t)cursor_unsigned(in);
		uint8_t type = cursor_byte(in);
		if (type == NULLABLE || type == NOT_NULLABLE)
			cursor_signed(in);
	}
	encode_unsigned(out, runs + 1);
	text_add(out, start, (size_t)(in->at - start));
	text_add(out, (uint8_t[]){1, TYPE_I32}, 2);
	return locals;
}

static struct vector rewrite_bodies(struct rewriter *rewriter)
{
	const struct wasm_module *module = rewriter->module;
	struct vector bodies = {0};
	struct text body = {0};
	struct cursor section = cursor_over(module->sections[SECTION_CODE]);
	uint32_t functions = module->entities[KIND_FUNCTION].count;
	for (uint32_t i = functions - cursor_count(&section); i < functions; i++) {
		struct cursor in = cursor_over(cursor_sized(&section));
		text_clear(&body);
		rewriter->locals = wasm_signature_of(module, i)->params.count + add_local(&body, &in);
		emit_entry(rewriter, &body);
		while (in.at != in.end) {
			const uint8_t *start = in.at;
			struct wasm_instruction instruction = wasm_next_instruction(&in);
			emit_site(rewriter, &body, instruction, (struct bytes){start, (size_t)(in.at - start)});
		}
		encode_sized(vector_item(&bodies), text_bytes(&body));
	}
	free(body.data);
	return bodies;
}

static struct vector joined(struct vector items, struct vector *more)
{
	items.count += more->count;
	text_add(&items.items, text_string(&more->items), more->items.size);
	free(more->items.data);
	return items;
}

struct text rewrite(struct bytes binary, const struct wasm_module *module, struct choices choices)
{
	struct rewriter rewriter = {.module = module, .choices = choices};
	struct vector bodies = joined(rewrite_bodies(&rewriter), &rewriter.bodies),
	              types = joined(section_items(module, SECTION_TYPE), &rewriter.types),
	              functions = joined(section_items(module, SECTION_FUNCTION), &rewriter.functions),
	              globals = section_items(module, SECTION_GLOBAL);
	for (int i = 0; i < ADDED_GLOBALS; i++)
		EMIT(vector_item(&globals), "\x7f\x01" /* mut i32 */ "\x41\x00\x0b");
	map_free(&rewriter.helpers);
	return replace_sections(binary,
	                        (struct vector *[SECTION_KINDS]){[SECTION_TYPE] = &types,
	                                                         [SECTION_FUNCTION] = &functions,
	                                                         [SECTION_GLOBAL] = &globals,
	                                                         [SECTION_CODE] = &bodies},
	                        false);
}
