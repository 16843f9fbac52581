/*
 * An instance with stand-ins, or whose memory is filled or looked at, gets three modules before it:
 * one that holds its memory, host.wat, and one that has a function for each stand-in.
 */
#include "blame/oracle-exec/oracle.h"
#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"
#include "lib/wrapper/linking.h"

#define LITERAL(bytes)                                                                             \
	{                                                                                              \
		(const uint8_t *)(bytes), sizeof(bytes) - 1                                                \
	}

/* The functions of host.wat that stand-ins call. They come first among functions and types. */
enum { NOTE, COUNT_CALL, STORE, RANDOM, WRITE, HELPERS };
static const struct {
	const char *name;
	struct bytes type;
} helpers[HELPERS] = {
    [NOTE] = {"note", LITERAL("\x60\2\x7e\x7e\0")},
    [COUNT_CALL] = {"count", LITERAL("\x60\0\1\x7e")},
    [STORE] = {"store", LITERAL("\x60\3\x7f\x7f\x7f\0")},
    [RANDOM] = {"random", LITERAL("\x60\2\x7f\x7f\0")},
    [WRITE] = {"write", LITERAL("\x60\3\x7f\x7f\x7f\0")},
};

/* Between a number and its bits as an i64. */
static const char *const to_bits[] = {
    [I32] = "\xad", [I64] = "", [F32] = "\xbc\xad", [F64] = "\xbd"};
static const char *const from_bits[] = {
    [I32] = "\xa7", [I64] = "", [F32] = "\xa7\xbe", [F64] = "\xbf"};

static void emit_indexed(struct text *code, uint8_t opcode, uint32_t index)
{
	text_add_byte(code, opcode);
	encode_unsigned(code, index);
}

static void emit_constant(struct text *code, uint8_t opcode, int64_t value)
{
	text_add_byte(code, opcode);
	encode_signed(code, value);
}

static void emit_deed(struct text *code, const struct recipe *recipe)
{
	static const struct bytes deeds[] = {
	    [DEED_ARGUMENTS] =
	        LITERAL("\x20\0\x41\0\x20\1\x10\2"),            /* store(argument 0, 0, argument 1) */
	    [DEED_RANDOM] = LITERAL("\x20\0\x20\1\x10\3"),      /* random(arguments 0 and 1) */
	    [DEED_WRITE] = LITERAL("\x20\1\x20\2\x20\3\x10\4"), /* write(arguments 1 to 3) */
	    [DEED_EXIT] = LITERAL("\0"),                        /* unreachable */
	};
	for (const struct store *each = recipe->stores; each < recipe->stores + recipe->store_count;
	     each++) {
		emit_indexed(code, OP_LOCAL_GET, each->argument);
		emit_constant(code, OP_I32_CONST, each->offset);
		emit_constant(code, OP_I32_CONST, (int32_t)each->value);
		emit_indexed(code, OP_CALL, STORE);
	}
	if (deeds[recipe->deed].size)
		text_add(code, deeds[recipe->deed].data, deeds[recipe->deed].size);
}

static struct text body_of(const struct wasm_module *wasm, uint32_t import)
{
	const struct wasm_signature *signature =
	    wasm_signature_of(wasm, wasm->imports.at[import].index);
	const struct recipe *recipe = wasm_recipe_of(wasm, import);
	struct text code = {0};
	EMIT(&code, "\1\1\x7e"); /* one local, for the result */
	emit_constant(&code, OP_I64_CONST, EFFECT_CALL);
	emit_constant(&code, OP_I64_CONST, import);
	emit_indexed(&code, OP_CALL, NOTE);
	for (uint32_t i = 0; i < signature->params.count; i++) {
		emit_constant(&code, OP_I64_CONST, EFFECT_ARGUMENT);
		emit_indexed(&code, OP_LOCAL_GET, i);
		text_put(&code, to_bits[signature->params.at[i]]);
		emit_indexed(&code, OP_CALL, NOTE);
	}
	emit_deed(&code, recipe);
	if (recipe->deed == DEED_COUNT)
		emit_indexed(&code, OP_CALL, COUNT_CALL);
	else
		emit_constant(&code, OP_I64_CONST, recipe->result);
	emit_indexed(&code, OP_LOCAL_SET, signature->params.count);
	for (uint32_t i = 0; i < signature->results.count; i++) {
		emit_indexed(&code, OP_LOCAL_GET, signature->params.count);
		text_put(&code, from_bits[signature->results.at[i]]);
	}
	text_add_byte(&code, OP_END);
	return code;
}

/* Each is exported under the number of its import. */
static struct unit make_stand_ins(const struct task *task, const char *host)
{
	struct vector types = {0}, imports = {0}, functions = {0}, exports = {0}, bodies = {0};
	for (uint32_t i = 0; i < HELPERS; i++) {
		text_add(vector_item(&types), helpers[i].type.data, helpers[i].type.size);
		encode_import(
		    &imports,
		    (struct wasm_import){bytes_of(host), bytes_of(helpers[i].name), KIND_FUNCTION, 0},
		    (struct bytes){&(uint8_t){(uint8_t)i}, 1});
	}
	for (uint32_t i = 0; i < task->step->import_count; i++) {
		if (task->step->imports[i].export != STAND_IN)
			continue;
		const struct wasm_signature *signature =
		    wasm_signature_of(task->wasm, task->wasm->imports.at[i].index);
		encode_export(&exports, (struct wasm_export){bytes_of(format("%" PRIu32, i)), KIND_FUNCTION,
		                                             types.count});
		encode_unsigned(vector_item(&functions), types.count);
		EMIT(vector_item(&types), "\x60");
		text_add(&types.items, signature->params.encoded.data, signature->params.encoded.size);
		text_add(&types.items, signature->results.encoded.data, signature->results.encoded.size);
		struct text body = body_of(task->wasm, i);
		encode_sized(vector_item(&bodies), text_bytes(&body));
		free(body.data);
	}
	struct unit unit = {.name = format("stand-ins%s", task->unit.name)};
	encode_header(&unit.binary);
	encode_section(&unit.binary, SECTION_TYPE, &types);
	encode_section(&unit.binary, SECTION_IMPORT, &imports);
	encode_section(&unit.binary, SECTION_FUNCTION, &functions);
	encode_section(&unit.binary, SECTION_EXPORT, &exports);
	encode_section(&unit.binary, SECTION_CODE, &bodies);
	return unit;
}

/* It defines the memory in the subject's place, or passes on the one that the subject imports. */
static struct unit make_memory(const struct task *task, const struct wasm_module *linked)
{
	const struct wasm_entity *memory =
	    linked->entities[KIND_MEMORY].count ? wasm_entity(linked, KIND_MEMORY, 0) : NULL;
	struct bytes type = memory ? memory->encoded_type : (struct bytes)LITERAL("\0\0");
	bool is_imported = memory && memory->import != WASM_NONE;
	struct vector items = {0}, exports = {0};
	if (is_imported)
		encode_import(&items, linked->imports.at[memory->import], type);
	else
		text_add(vector_item(&items), type.data, type.size);
	encode_export(&exports, (struct wasm_export){bytes_of("memory"), KIND_MEMORY, 0});
	struct unit unit = {.name = format("memory%s", task->unit.name)};
	encode_header(&unit.binary);
	encode_section(&unit.binary, is_imported ? SECTION_IMPORT : SECTION_MEMORY, &items);
	encode_section(&unit.binary, SECTION_EXPORT, &exports);
	return unit;
}

/* A module that defines its first memory imports none, so no index moves. */
static struct text importing_memory(struct bytes binary, const struct wasm_module *wasm,
                                    const char *from)
{
	struct vector imports = {0}, memories = {0};
	FOR_EACH (import, wasm->imports)
		encode_import(&imports, *import,
		              wasm_entity(wasm, import->kind, import->index)->encoded_type);
	FOR_EACH (memory, wasm->entities[KIND_MEMORY])
		if (memory == wasm->entities[KIND_MEMORY].at)
			encode_import(&imports,
			              (struct wasm_import){bytes_of(from), bytes_of("memory"), KIND_MEMORY, 0},
			              memory->encoded_type);
		else
			text_add(vector_item(&memories), memory->encoded_type.data, memory->encoded_type.size);
	return replace_sections(
	    binary,
	    (struct vector *[SECTION_KINDS]){[SECTION_IMPORT] = &imports, [SECTION_MEMORY] = &memories},
	    false);
}

void give_host(struct task *task, struct bytes host)
{
	struct wasm_module linked, own;
	if (task->hosts[0].name)
		return;
	if (!wasm_read(text_bytes(&task->unit.binary), &linked) || !wasm_read(host, &own))
		die("cannot give step %" PRIu32 " a host; is --host missing?", task->step->number);
	task->hosts[0] = make_memory(task, &linked);
	own.imports.at[0].module = bytes_of(task->hosts[0].name);
	task->hosts[1] =
	    (struct unit){format("host%s", task->unit.name),
	                  rename_module(host, &own, own.imports.at, own.exports.at), false};
	task->hosts[2] = make_stand_ins(task, task->hosts[1].name);
	if (linked.entities[KIND_MEMORY].count &&
	    wasm_entity(&linked, KIND_MEMORY, 0)->import == WASM_NONE)
		task->unit.binary =
		    importing_memory(text_bytes(&task->unit.binary), &linked, task->hosts[0].name);
}
