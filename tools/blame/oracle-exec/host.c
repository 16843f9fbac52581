/*
 * WABT's interpreter cannot call out to us, so it is given our host as WebAssembly. An instance
 * with stand-ins, or whose memory is filled or looked at, gets three modules before it: one that
 * holds its memory and reaches it, the host of guest/host.c, and one with a function for each
 * stand-in.
 */
#include "blame/oracle-exec/oracle.h"
#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"
#include "lib/wrapper/linking.h"

#define LITERAL(bytes)                                                                             \
	{                                                                                              \
		(const uint8_t *)(bytes), sizeof(bytes) - 1                                                \
	}

/* The build makes these from guest/host.c. */
extern const uint8_t guest_host[];
extern const size_t guest_host_size;

static struct unit make_stand_in_unit(const struct task *task, const char *host)
{
	bool *is_stand_in = allocate(task->step->import_count, sizeof *is_stand_in);
	for (uint32_t i = 0; i < task->step->import_count; i++)
		is_stand_in[i] = task->step->imports[i].export == STAND_IN;
	struct unit unit = {.name = format("stand-ins%s", task->unit.name),
	                    .binary = make_stand_ins(task->wasm, host, is_stand_in, PASSES_EACH_WORD)};
	free(is_stand_in);
	return unit;
}

/* It defines the memory in the subject's place, or passes on the one that the subject imports. */
static struct unit make_memory(const struct task *task, const struct wasm_module *linked,
                               const struct wasm_module *host)
{
	static const struct {
		const char *name;
		uint8_t type;
		struct bytes body;
	} accessors[] = {
	    {"subject_pages", 0, LITERAL("\0\x3f\0\x0b")},
	    {"copy_from_subject", 1, LITERAL("\0\x20\0\x20\1\x20\2\xfc\x0a\1\0\x0b")},
	    {"copy_to_subject", 1, LITERAL("\0\x20\0\x20\1\x20\2\xfc\x0a\0\1\x0b")},
	    {"grow_own_memory", 2, LITERAL("\0\x20\0\x40\1\x0b")},
	};
	const struct wasm_entity *memory =
	    linked->entities[KIND_MEMORY].count ? wasm_entity(linked, KIND_MEMORY, 0) : NULL;
	struct bytes type = memory ? memory->encoded_type : (struct bytes)LITERAL("\0\0");
	struct bytes own = wasm_entity(host, KIND_MEMORY, 0)->encoded_type;
	struct vector imports = {0}, memories = {0}, exports = {0}, functions = {0}, bodies = {0};
	if (memory && memory->import != WASM_NONE)
		encode_import(&imports, linked->imports.at[memory->import], type);
	else
		text_add(vector_item(&memories), type.data, type.size);
	text_add(vector_item(&memories), own.data, own.size);
	encode_export(&exports, (struct wasm_export){bytes_of("subject"), KIND_MEMORY, 0});
	encode_export(&exports, (struct wasm_export){bytes_of("memory"), KIND_MEMORY, 1});
	for (uint32_t i = 0; i < COUNT(accessors); i++) {
		text_add_byte(vector_item(&functions), accessors[i].type);
		encode_sized(vector_item(&bodies), accessors[i].body);
		encode_export(&exports,
		              (struct wasm_export){bytes_of(accessors[i].name), KIND_FUNCTION, i});
	}
	struct unit unit = {.name = format("memory%s", task->unit.name)};
	encode_header(&unit.binary);
	encode_whole_section(
	    &unit.binary, SECTION_TYPE,
	    (struct bytes)LITERAL("\3\x60\0\1\x7f\x60\3\x7f\x7f\x7f\0\x60\1\x7f\1\x7f"));
	encode_section(&unit.binary, SECTION_IMPORT, &imports);
	encode_section(&unit.binary, SECTION_FUNCTION, &functions);
	encode_section(&unit.binary, SECTION_MEMORY, &memories);
	encode_section(&unit.binary, SECTION_EXPORT, &exports);
	encode_section(&unit.binary, SECTION_CODE, &bodies);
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
			              (struct wasm_import){bytes_of(from), bytes_of("subject"), KIND_MEMORY, 0},
			              memory->encoded_type);
		else
			text_add(vector_item(&memories), memory->encoded_type.data, memory->encoded_type.size);
	return replace_sections(
	    binary,
	    (struct vector *[SECTION_KINDS]){[SECTION_IMPORT] = &imports, [SECTION_MEMORY] = &memories},
	    false);
}

void give_host(struct task *task)
{
	struct bytes host = {guest_host, guest_host_size};
	struct wasm_module linked, own;
	if (task->hosts[0].name)
		return;
	if (!wasm_read(text_bytes(&task->unit.binary), &linked) || !wasm_read(host, &own))
		die("cannot give step %" PRIu32 " a host", task->step->number);
	task->hosts[0] = make_memory(task, &linked, &own);
	FOR_EACH (import, own.imports)
		import->module =
		    bytes_of(bytes_are(import->name, "print_i64") ? "spectest" : task->hosts[0].name);
	task->hosts[1] =
	    (struct unit){format("host%s", task->unit.name),
	                  rename_module(host, &own, own.imports.at, own.exports.at), false};
	task->hosts[2] = make_stand_in_unit(task, task->hosts[1].name);
	if (linked.entities[KIND_MEMORY].count &&
	    wasm_entity(&linked, KIND_MEMORY, 0)->import == WASM_NONE)
		task->unit.binary =
		    importing_memory(text_bytes(&task->unit.binary), &linked, task->hosts[0].name);
}
