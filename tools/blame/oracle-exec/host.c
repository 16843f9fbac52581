/*
 * WABT's interpreter cannot call out to us, so it is given our host as WebAssembly. An instance
 * with stand-ins, or whose memory is filled or looked at, gets three modules before it: one that
 * holds its memory and reaches it, the host of guest/host.c, and one with a function for each
 * stand-in.
 */
#include "blame/oracle-exec/oracle.h"
#include "lib/wasm/host/module.h"
#include "lib/wasm/stand-in.h"

/* The build makes these from guest/host.c. */
extern const uint8_t guest_host[];
extern const size_t guest_host_size;

enum { NO_OPERAND = -1 };

/*
 * A function of one instruction, which takes the parameters as its operands. They are all i32, so
 * one that is an address of a 64-bit memory is widened.
 */
static void add_accessor(struct wasm_module *module, const char *name, struct type_list params,
                         struct type_list results, struct wasm_instruction instruction,
                         int wide_operand)
{
	struct text code = {0};
	for (uint32_t i = 0; i < params.count; i++) {
		PUT(&code, OP_LOCAL_GET, i);
		if ((int)i == wide_operand)
			PUT(&code, OP_I64_EXTEND_I32_U);
	}
	encode_instruction(&code, instruction);
	if (instruction.opcode == OP_MEMORY_SIZE &&
	    wasm_entity(module, KIND_MEMORY, (uint32_t)instruction.operand)->is_64)
		PUT(&code, OP_I32_WRAP_I64);
	add_export(module, bytes_of(name), KIND_FUNCTION, add_function(module, params, results, &code));
}

/* It defines the memory in the subject's place, or passes on the one that the subject imports. */
static struct text make_memories(const struct wasm_module *subject, const struct wasm_module *host)
{
	enum { SUBJECT, OWN };
	struct wasm_module *module = module_new();
	struct wasm_entity memory = subject->entities[KIND_MEMORY].count
	                                ? *wasm_entity(subject, KIND_MEMORY, 0)
	                                : (struct wasm_entity){.import = WASM_NONE};
	if (memory.import == WASM_NONE)
		add_entity(module, KIND_MEMORY, memory);
	else
		add_import(module, subject->imports.at[memory.import].module,
		           subject->imports.at[memory.import].name, KIND_MEMORY, memory);
	add_entity(module, KIND_MEMORY, *wasm_entity(host, KIND_MEMORY, 0));
	add_export(module, bytes_of("subject"), KIND_MEMORY, SUBJECT);
	add_export(module, bytes_of("memory"), KIND_MEMORY, OWN);

	struct type_list range = TYPES(I32, I32, I32), pages = TYPES(I32);
	add_accessor(module, "grow_own_memory", pages, pages, INSTRUCTION(OP_MEMORY_GROW, OWN),
	             NO_OPERAND);
	add_accessor(module, "subject_pages", NO_TYPES, pages, INSTRUCTION(OP_MEMORY_SIZE, SUBJECT),
	             NO_OPERAND);
	add_accessor(module, "copy_from_subject", range, NO_TYPES,
	             INSTRUCTION(OP_MEMORY_COPY, OWN, SUBJECT), memory.is_64 ? 1 : NO_OPERAND);
	add_accessor(module, "copy_to_subject", range, NO_TYPES,
	             INSTRUCTION(OP_MEMORY_COPY, SUBJECT, OWN), memory.is_64 ? 0 : NO_OPERAND);
	struct text binary = module_write(module);
	module_free(module);
	return binary;
}

static struct text make_stand_ins_for(const struct task *task, const char *host)
{
	bool *is_stand_in = allocate(task->step->import_count, sizeof *is_stand_in);
	for (uint32_t i = 0; i < task->step->import_count; i++)
		is_stand_in[i] = task->step->imports[i].export == STAND_IN;
	struct text binary = make_stand_ins(task->wasm, host, is_stand_in, PASSES_EACH_WORD);
	free(is_stand_in);
	return binary;
}

/* A module that defines its first memory imports none, so no index moves. */
static void import_first_memory(struct task *task, struct wasm_module *subject, const char *from)
{
	struct wasm_entity *memory = subject->entities[KIND_MEMORY].at;
	if (!subject->entities[KIND_MEMORY].count || memory->import != WASM_NONE)
		return;
	memory->import =
	    WASM_APPEND(subject, subject->imports,
	                (struct wasm_import){bytes_of(from), bytes_of("subject"), KIND_MEMORY, 0});
	free(task->unit.binary.data);
	task->unit.binary = module_write(subject);
}

void give_host(struct task *task)
{
	if (task->hosts[0].name)
		return;
	struct wasm_module *subject = module_read(text_bytes(&task->unit.binary)),
	                   *host = module_read((struct bytes){guest_host, guest_host_size});
	if (!subject || !host)
		die("cannot give step %" PRIu32 " a host", task->step->number);
	char *memories = format("memory%s", task->unit.name), *name = format("host%s", task->unit.name);
	task->hosts[0] = (struct unit){.name = memories, .binary = make_memories(subject, host)};
	FOR_EACH (import, host->imports)
		import->module = bytes_of(bytes_are(import->name, "print_i64") ? "spectest" : memories);
	task->hosts[1] = (struct unit){.name = name, .binary = module_write(host)};
	task->hosts[2] = (struct unit){.name = format("stand-ins%s", task->unit.name),
	                               .binary = make_stand_ins_for(task, name)};
	import_first_memory(task, subject, memories);
	module_free(subject);
	module_free(host);
}
