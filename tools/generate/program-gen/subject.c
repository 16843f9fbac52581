/* The user's module, what it needs round it, and how actions on it are spelled. */
#include "generate/program-gen/program.h"

struct subject subject;

static void gather_constants(struct bytes code)
{
	enum { MOST_CONSTANTS = 4096 };
	static struct map seen;
	FOR_EACH_INSTRUCTION (each, code) {
		struct wasm_instruction next = each.is;
		if (next.opcode < OP_I32_CONST || next.opcode > OP_F64_CONST ||
		    subject.constants.count == MOST_CONSTANTS)
			continue;
		char *key = format("%" PRIu32 " %" PRIu64, next.opcode, next.operand);
		if (map_add(&seen, key))
			APPEND(subject.constants,
			       number((enum value_type)(next.opcode - OP_I32_CONST), next.operand));
		free(key);
	}
}

const struct wasm_export *export_of(enum wasm_kind kind, uint32_t index)
{
	FOR_EACH (export, subject.wasm->exports)
		if (export->kind == kind && export->index == index)
			return export;
	return NULL;
}

/* An imported memory that may be empty is given a page all the same. */
static uint64_t pages_of(const struct wasm_entity *memory)
{
	return memory->minimum + (memory->import != WASM_NONE && !memory->minimum && memory->maximum);
}

void read_subject(const char *name, const char *folder, const char *module)
{
	subject.name = name;
	subject.wasm = load_module(folder, module, &subject.binary);
	if (!subject.wasm)
		die("%s is cut short, damaged, or uses a proposal that wastgate cannot read", name);
	FOR_EACH (function, subject.wasm->entities[KIND_FUNCTION])
		gather_constants(function->code);
	if (!subject.wasm->entities[KIND_MEMORY].count)
		return;
	const struct wasm_entity *memory = wasm_entity(subject.wasm, KIND_MEMORY, 0);
	FOR_EACH (each, subject.wasm->entities[KIND_MEMORY])
		if (each->has_byte_pages)
			die("%s needs a script, since it has a memory whose pages are not of 64 KiB", name);
	subject.address_type = memory->is_64 ? I64 : I32;
	const struct wasm_export *export = export_of(KIND_MEMORY, 0);
	subject.hides_memory = !export;
	subject.memory = export ? export->name : bytes_of("wastgate.memory");
	subject.memory_size = pages_of(memory) * WASM_PAGE;
}

static bool places_segments_by_globals(void)
{
	bool does = false;
	FOR_EACH (segment, subject.wasm->data)
		does |= segment->is_active && *segment->offset.data == OP_GLOBAL_GET;
	FOR_EACH (segment, subject.wasm->elements)
		does |= segment->is_active && *segment->offset.data == OP_GLOBAL_GET;
	return does;
}

/* A mutable i32 is often a stack pointer, and another the base of a segment. */
static void put_provided(struct text *out, const struct wasm_import *import)
{
	static const char *const keywords[] = {
	    [KIND_TABLE] = "table", [KIND_MEMORY] = "memory", [KIND_GLOBAL] = "global"};
	const struct wasm_entity *entity = wasm_entity(subject.wasm, import->kind, import->index);
	if (import->kind == KIND_TAG || entity->type > EXTERNREF)
		die("%s needs a script, since it imports a tag or a reference of a later proposal",
		    subject.name);
	const char *type = entity->type == FUNCREF     ? "funcref"
	                   : entity->type == EXTERNREF ? "externref"
	                                               : type_name(entity->type);
	text_printf(out, " (%s (export ", keywords[import->kind]);
	put_string(out, import->name);
	text_put(out, ")");
	if (import->kind == KIND_GLOBAL) {
		uint64_t bits = entity->type > I64             ? 0
		                : entity->is_mutable           ? WASM_PAGE / 2
		                : places_segments_by_globals() ? 0
		                                               : 5;
		text_printf(out, entity->is_mutable ? " (mut %s) " : " %s ", type);
		put_constant(out, (struct typed_value){entity->type, {bits, 0}});
	} else {
		text_printf(out, "%s %" PRIu64, entity->is_64 ? " i64" : "",
		            import->kind == KIND_MEMORY ? pages_of(entity) : entity->minimum);
		if (entity->maximum != UINT64_MAX)
			text_printf(out, " %" PRIu64, entity->maximum);
		text_printf(out, " %s",
		            import->kind == KIND_TABLE ? type
		            : entity->is_shared        ? "shared"
		                                       : "");
	}
	text_put(out, ")");
}

uint32_t put_providers(struct text *out)
{
	struct map seen = {0};
	FOR_EACH (first, subject.wasm->imports) {
		if (first->kind == KIND_FUNCTION || bytes_are(first->module, "spectest") ||
		    !map_add(&seen, escape(first->module)))
			continue;
		/* Some compilers refuse a module that has no function. */
		text_put(out, "(module (func (export \"wastgate.nothing\"))");
		struct map names = {0};
		FOR_EACH (import, subject.wasm->imports)
			if (import->kind != KIND_FUNCTION && bytes_equal(import->module, first->module) &&
			    map_add(&names, escape(import->name)))
				put_provided(out, import);
		map_free(&names);
		text_put(out, ") (register ");
		put_string(out, first->module);
		text_put(out, ") ");
	}
	uint32_t count = (uint32_t)seen.count;
	map_free(&seen);
	return count;
}

void put_module(struct text *out, struct bytes binary)
{
	text_put(out, "(module $program hosted binary ");
	put_string(out, binary);
	text_put(out, ")");
}

/* Not every host can be handed a reference of a later proposal. */
static bool is_compared(const struct wasm_entity *global)
{
	return global->is_mutable && global->type <= EXTERNREF;
}

struct text with_state_exported(struct text *change)
{
	struct wasm_module *module = module_read(subject.binary);
	uint32_t globals = 0;
	if (subject.hides_memory)
		add_export(module, subject.memory, KIND_MEMORY, 0);
	for (uint32_t i = 0; i < subject.wasm->entities[KIND_GLOBAL].count; i++)
		if (is_compared(wasm_entity(subject.wasm, KIND_GLOBAL, i)) && !export_of(KIND_GLOBAL, i)) {
			add_export(module, bytes_of(format("wastgate.global%" PRIu32, i)), KIND_GLOBAL, i);
			globals++;
		}
	text_put(change, subject.hides_memory ? globals ? "its memory and " : "its memory" : "");
	if (globals)
		text_printf(change, "%" PRIu32 " global%s", globals, globals > 1 ? "s" : "");
	if (change->size)
		return module_write(module);
	struct text same_bytes = {0};
	text_add(&same_bytes, subject.binary.data, subject.binary.size);
	return same_bytes;
}

uint32_t put_looks(struct text *out, struct bytes binary, const char *separator)
{
	struct wasm_module wasm;
	if (!wasm_read(binary, &wasm))
		die("cannot read %s again", subject.name);
	uint32_t count = subject.memory.data || wasm.imports.count;
	if (count) {
		text_put(out, "(effects");
		if (subject.memory.data) {
			text_put(out, " ");
			put_string(out, subject.memory);
		}
		text_printf(out, ")%s", separator);
	}
	FOR_EACH (export, wasm.exports) {
		const struct wasm_entity *global = wasm_entity(&wasm, export->kind, export->index);
		if (export->kind != KIND_GLOBAL || !is_compared(global))
			continue;
		text_put(out, "(get ");
		put_string(out, export->name);
		text_printf(out, ")%s", separator);
		count++;
	}
	return count;
}

void put_fills(struct text *out, const struct call *call)
{
	for (uint32_t i = 0; i < signature_of(call->export)->params.count; i++) {
		const struct argument *argument = &call->arguments[i];
		if (!argument->is_pointer)
			continue;
		text_put(out, "(fill ");
		put_string(out, subject.memory);
		text_printf(out, " %" PRIu64 " ", argument->value.bits.low);
		put_string(out, (struct bytes){argument->content, argument->size});
		text_put(out, ")\n");
	}
}

void put_arguments(struct text *out, const struct call *call)
{
	for (uint32_t i = 0; i < signature_of(call->export)->params.count; i++) {
		text_put(out, " ");
		put_constant(out, call->arguments[i].value);
	}
}
