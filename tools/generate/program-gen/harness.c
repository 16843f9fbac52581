/*
 * A copy of the module in which the oracle tries calls. It counts their work and the blocks that
 * they reach, and undoes what a call did to memories and globals unless that is to be kept.
 */
#include "generate/program-gen/program.h"
#include "lib/wasm/instrument/probe.h"

/* WABT's stack holds a few more calls than this, and no other oracle's holds fewer. */
enum { MOST_DEPTH = 1500 };

struct harness {
	struct wasm_module *module;
	struct probe_map map;
	uint32_t pool, given; /* globals: the fuel that is left for all tries, and the last call's */
	uint32_t save, restore, count_new, count_pages, count_changes; /* functions */
};

static void export_function(struct harness *harness, const char *name, uint32_t function)
{
	char *ours = format(HARNESS "%s", name);
	add_export(harness->module, bytes_of(ours), KIND_FUNCTION, function);
	free(ours);
}

static void set_code(struct harness *harness, uint32_t function, struct text *code)
{
	harness->module->entities[KIND_FUNCTION].at[function].code =
	    module_keep_code(harness->module, code);
}

static void put_move(struct text *code, uint32_t to, uint32_t from)
{
	PUT(code, OP_GLOBAL_GET, from);
	PUT(code, OP_GLOBAL_SET, to);
}

/* It takes the function's parameters, and then the fuel. */
static void add_caller(struct harness *harness, uint32_t function)
{
	struct wasm_signature signature = *wasm_signature_of(harness->module, function);
	struct text code = {0};
	PUT(&code, OP_LOCAL_GET, signature.params.count);
	PUT(&code, OP_GLOBAL_SET, harness->given);
	put_move(&code, harness->map.fuel, harness->given);
	PUT(&code, OP_I64_CONST, 0);
	PUT(&code, OP_GLOBAL_SET, harness->map.events);
	PUT(&code, OP_I32_CONST, 0);
	PUT(&code, OP_GLOBAL_SET, harness->map.depth);

	PUT(&code, OP_GLOBAL_GET, harness->pool);
	PUT(&code, OP_I64_CONST, 0);
	PUT(&code, OP_I64_LT_S);
	PUT(&code, OP_IF, .type = NO_TYPE);
	put_event(&harness->map, &code, EVENT_UNTRIED);
	PUT(&code, OP_UNREACHABLE);
	PUT(&code, OP_END);

	LIST(wasm_type) params = {0};
	for (uint32_t i = 0; i < signature.params.count; i++) {
		APPEND(params, signature.params.exact[i]);
		PUT(&code, OP_LOCAL_GET, i);
	}
	APPEND(params, I64);
	PUT(&code, OP_CALL, function);
	put_event(&harness->map, &code, EVENT_RETURNED);
	char *name = format("%" PRIu32, function);
	export_function(harness, name,
	                add_function(harness->module,
	                             (struct type_list){params.at, (uint32_t)params.count},
	                             exact_types(signature.results), &code));
	free(name);
	free(params.at);
}

struct state_code {
	struct text save, restore, count_new, count_pages;
};

static void put_address(struct text *code, bool is_64, uint64_t address)
{
	encode_instruction(code, constant_of(is_64 ? I64 : I32, (struct value){address, 0}));
}

static void put_pages_as_bytes(struct text *code, bool is_64)
{
	put_address(code, is_64, WASM_PAGE);
	PUT(code, FOR_ADDRESS(is_64, MUL));
}

/* As much as the copy holds. */
static void put_memory_copy(struct text *code, uint32_t to, uint32_t from, uint32_t copy,
                            bool is_64)
{
	put_address(code, is_64, 0);
	put_address(code, is_64, 0);
	PUT(code, OP_MEMORY_SIZE, copy);
	put_pages_as_bytes(code, is_64);
	PUT(code, OP_MEMORY_COPY, to, from);
}

static void put_pages_since_saved(const struct harness *harness, struct text *code, uint32_t memory,
                                  uint32_t copy, bool is_64)
{
	put_visible_size(harness->module, &harness->map, code, memory);
	PUT(code, OP_MEMORY_SIZE, copy);
	PUT(code, FOR_ADDRESS(is_64, SUB));
}

static void put_growth_of_copy(const struct harness *harness, struct text *code, uint32_t memory,
                               uint32_t copy, bool is_64)
{
	put_pages_since_saved(harness, code, memory, copy, is_64);
	PUT(code, OP_MEMORY_GROW, copy);
	PUT(code, OP_DROP);
}

/*
 * About how many words of the memory have changed since this last ran. It compares one in every so
 * many with the copy, and brings that one up to date.
 */
static void add_change_counter(struct harness *harness, uint32_t copy, bool is_64)
{
	enum { STRIDE = 509, WORD = sizeof(uint64_t) };
	uint32_t function = harness->count_changes,
	         address = add_local(harness->module, function, is_64 ? I64 : I32),
	         count = add_local(harness->module, function, I64);
	struct text code = {0};
	put_growth_of_copy(harness, &code, 0, copy, is_64);
	PUT(&code, OP_LOOP, .type = NO_TYPE);
	PUT(&code, OP_LOCAL_GET, count);
	PUT(&code, OP_LOCAL_GET, address);
	PUT(&code, OP_MEMORY_SIZE, copy);
	put_pages_as_bytes(&code, is_64);
	PUT(&code, FOR_ADDRESS(is_64, GE_U));
	PUT(&code, OP_BR_IF, 1);

	PUT(&code, OP_I64_CONST, STRIDE);
	PUT(&code, OP_I64_CONST, 0);
	PUT(&code, OP_LOCAL_GET, address);
	PUT(&code, OP_I64_LOAD, 0);
	PUT(&code, OP_LOCAL_GET, address);
	PUT(&code, OP_I64_LOAD, copy);
	PUT(&code, OP_I64_NE);
	PUT(&code, OP_SELECT);
	PUT(&code, OP_I64_ADD);
	PUT(&code, OP_LOCAL_SET, count);

	PUT(&code, OP_LOCAL_GET, address);
	PUT(&code, OP_LOCAL_GET, address);
	PUT(&code, OP_I64_LOAD, 0);
	PUT(&code, OP_I64_STORE, copy);
	PUT(&code, OP_LOCAL_GET, address);
	put_address(&code, is_64, (uint64_t)STRIDE * WORD);
	PUT(&code, FOR_ADDRESS(is_64, ADD));
	PUT(&code, OP_LOCAL_SET, address);
	PUT(&code, OP_BR, 0);
	PUT(&code, OP_END);
	PUT(&code, OP_UNREACHABLE);
	set_code(harness, function, &code);
}

static void add_memory_copy(struct harness *harness, struct state_code *code, uint32_t memory)
{
	bool is_64 = wasm_entity(harness->module, KIND_MEMORY, memory)->is_64;
	uint32_t copy = add_entity(harness->module, KIND_MEMORY,
	                           (struct wasm_entity){.is_64 = is_64, .maximum = UINT64_MAX});
	if (!memory)
		add_change_counter(harness, copy, is_64);
	put_growth_of_copy(harness, &code->save, memory, copy, is_64);
	put_memory_copy(&code->save, copy, memory, copy, is_64);

	/* What it has grown by since is cleared, and hidden. */
	put_memory_copy(&code->restore, memory, copy, copy, is_64);
	PUT(&code->restore, OP_MEMORY_SIZE, copy);
	put_pages_as_bytes(&code->restore, is_64);
	PUT(&code->restore, OP_I32_CONST, 0);
	put_pages_since_saved(harness, &code->restore, memory, copy, is_64);
	put_pages_as_bytes(&code->restore, is_64);
	PUT(&code->restore, OP_MEMORY_FILL, memory);
	PUT(&code->restore, OP_MEMORY_SIZE, memory);
	PUT(&code->restore, OP_MEMORY_SIZE, copy);
	PUT(&code->restore, FOR_ADDRESS(is_64, SUB));
	PUT(&code->restore, OP_GLOBAL_SET, harness->map.hidden_pages.at[memory]);

	put_visible_size(harness->module, &harness->map, &code->count_pages, memory);
	if (!is_64)
		PUT(&code->count_pages, OP_I64_EXTEND_I32_U);
	PUT(&code->count_pages, OP_I64_ADD);
}

static uint32_t add_global_copy(struct harness *harness, struct state_code *code, uint32_t global)
{
	uint32_t copy =
	    add_global(harness->module, wasm_entity(harness->module, KIND_GLOBAL, global)->exact_type,
	               (struct value){0, 0});
	put_move(&code->save, copy, global);
	put_move(&code->restore, global, copy);
	return copy;
}

/* The marks are saved like any state, so the new ones are those that differ from their copy. */
static void add_state_functions(struct harness *harness)
{
	struct state_code code = {0};
	struct text no_changes = {0};
	PUT(&no_changes, OP_I64_CONST, 0);
	harness->count_changes = add_function(harness->module, NO_TYPES, TYPES(I64), &no_changes);
	PUT(&code.count_new, OP_I64_CONST, 0);
	PUT(&code.count_pages, OP_I64_CONST, 0);
	for (uint32_t i = 0; i < subject.wasm->entities[KIND_MEMORY].count; i++)
		add_memory_copy(harness, &code, i);
	for (uint32_t i = 0; i < subject.wasm->entities[KIND_GLOBAL].count; i++) {
		const struct wasm_entity *global = wasm_entity(subject.wasm, KIND_GLOBAL, i);
		if (global->is_mutable && !(global->exact_type & NON_NULL))
			add_global_copy(harness, &code, i);
	}
	FOR_EACH (marks, harness->map.marks) {
		PUT(&code.count_new, OP_GLOBAL_GET, add_global_copy(harness, &code, *marks));
		PUT(&code.count_new, OP_GLOBAL_GET, *marks);
		PUT(&code.count_new, OP_I64_XOR);
		PUT(&code.count_new, OP_I64_POPCNT);
		PUT(&code.count_new, OP_I64_ADD);
	}
	harness->save = add_function(harness->module, NO_TYPES, NO_TYPES, &code.save);
	harness->restore = add_function(harness->module, NO_TYPES, NO_TYPES, &code.restore);
	harness->count_new = add_function(harness->module, NO_TYPES, TYPES(I64), &code.count_new);
	harness->count_pages = add_function(harness->module, NO_TYPES, TYPES(I64), &code.count_pages);
}

static void add_begin(struct harness *harness)
{
	struct text code = {0};
	PUT(&code, OP_LOCAL_GET, 0);
	PUT(&code, OP_GLOBAL_SET, harness->pool);
	PUT(&code, OP_CALL, harness->save);
	export_function(harness, "begin", add_function(harness->module, TYPES(I64), NO_TYPES, &code));
}

/* What the last call was given, less what it has left if that is anything. */
static void put_fuel_used(const struct harness *harness, struct text *code)
{
	PUT(code, OP_GLOBAL_GET, harness->given);
	PUT(code, OP_GLOBAL_GET, harness->map.fuel);
	PUT(code, OP_I64_CONST, 0);
	PUT(code, OP_GLOBAL_GET, harness->map.fuel);
	PUT(code, OP_I64_CONST, 0);
	PUT(code, OP_I64_GT_S);
	PUT(code, OP_SELECT);
	PUT(code, OP_I64_SUB);
}

static void put_has_only(const struct harness *harness, struct text *code, uint64_t event)
{
	PUT(code, OP_GLOBAL_GET, harness->map.events);
	PUT(code, OP_I64_CONST, event);
	PUT(code, OP_I64_EQ);
}

static void add_settle(struct harness *harness)
{
	enum { LEAST_NEW };
	uint32_t settle = add_function(harness->module, TYPES(I32), TYPES(I64, I64, I64), NULL);
	uint32_t new_blocks = add_local(harness->module, settle, I64),
	         work = add_local(harness->module, settle, I64);
	struct text code = {0};
	put_fuel_used(harness, &code);
	PUT(&code, OP_LOCAL_SET, work);

	PUT(&code, OP_BLOCK, .type = NO_TYPE);
	PUT(&code, OP_LOCAL_GET, LEAST_NEW);
	PUT(&code, OP_I32_CONST, (uint32_t)KEEP);
	PUT(&code, OP_I32_EQ);
	PUT(&code, OP_BR_IF, 0);
	put_has_only(harness, &code, EVENT_UNTRIED);
	PUT(&code, OP_BR_IF, 0);

	PUT(&code, OP_CALL, harness->count_new);
	PUT(&code, OP_LOCAL_TEE, new_blocks);
	PUT(&code, OP_I32_WRAP_I64);
	PUT(&code, OP_LOCAL_GET, LEAST_NEW);
	PUT(&code, OP_I32_GE_U);
	put_has_only(harness, &code, EVENT_RETURNED);
	PUT(&code, OP_I32_AND);
	PUT(&code, OP_IF, .type = NO_TYPE);
	PUT(&code, OP_CALL, harness->save);
	PUT(&code, OP_ELSE);
	PUT(&code, OP_CALL, harness->restore);
	PUT(&code, OP_END);

	PUT(&code, OP_GLOBAL_GET, harness->pool);
	PUT(&code, OP_CALL, harness->count_pages);
	PUT(&code, OP_I64_CONST, FUEL_OF_COPIED_PAGE);
	PUT(&code, OP_I64_MUL);
	PUT(&code, OP_LOCAL_GET, work);
	PUT(&code, OP_I64_ADD);
	PUT(&code, OP_LOCAL_TEE, work);
	PUT(&code, OP_I64_SUB);
	PUT(&code, OP_GLOBAL_SET, harness->pool);
	PUT(&code, OP_END);

	PUT(&code, OP_GLOBAL_GET, harness->map.events);
	PUT(&code, OP_LOCAL_GET, new_blocks);
	PUT(&code, OP_LOCAL_GET, work);
	set_code(harness, settle, &code);
	export_function(harness, "settle", settle);
}

/* How many marks are set among those that the masks have. */
static void put_count(const struct harness *harness, struct text *code, const uint64_t *masks)
{
	PUT(code, OP_I64_CONST, 0);
	for (size_t i = 0; i < harness->map.marks.count; i++) {
		PUT(code, OP_GLOBAL_GET, harness->map.marks.at[i]);
		PUT(code, OP_I64_CONST, masks ? masks[i] : UINT64_MAX);
		PUT(code, OP_I64_AND);
		PUT(code, OP_I64_POPCNT);
		PUT(code, OP_I64_ADD);
	}
}

static void add_totals(struct harness *harness)
{
	uint64_t *entries = allocate(harness->map.marks.count, sizeof *entries);
	FOR_EACH (function, harness->map.functions)
		entries[function->first / MARKS_IN_A_GLOBAL] |= UINT64_C(1)
		                                                << function->first % MARKS_IN_A_GLOBAL;
	struct text code = {0};
	put_count(harness, &code, entries);
	put_count(harness, &code, NULL);
	PUT(&code, OP_CALL, harness->count_pages);
	export_function(harness, "totals",
	                add_function(harness->module, NO_TYPES, TYPES(I64, I64, I64), &code));
	free(entries);
}

struct text make_harness(uint32_t *blocks)
{
	struct harness harness = {.module = module_read(subject.binary)};
	struct probes probes = {.fuel = 1,
	                        .most_depth = MOST_DEPTH,
	                        .marks_blocks = true,
	                        .notes_open_results = true,
	                        .hides_pages = true};
	if (!harness.module || !instrument(harness.module, probes, &harness.map))
		return (struct text){0};
	*blocks = harness.map.blocks;
	harness.pool = add_global(harness.module, I64, (struct value){0, 0});
	harness.given = add_global(harness.module, I64, (struct value){0, 0});
	add_state_functions(&harness);
	export_function(&harness, "changes", harness.count_changes);
	add_begin(&harness);
	add_settle(&harness);
	add_totals(&harness);

	/* The start function is called like any other, so that it has fuel. */
	bool *is_called = allocate(subject.wasm->entities[KIND_FUNCTION].count, sizeof *is_called);
	if (subject.wasm->start != WASM_NONE)
		is_called[subject.wasm->start] = true;
	harness.module->start = WASM_NONE;
	FOR_EACH (export, subject.wasm->exports)
		if (export->kind == KIND_FUNCTION)
			is_called[export->index] = true;
	for (uint32_t i = 0; i < subject.wasm->entities[KIND_FUNCTION].count; i++)
		if (is_called[i])
			add_caller(&harness, i);
	if (subject.hides_memory)
		add_export(harness.module, subject.memory, KIND_MEMORY, 0);

	struct text binary = module_write(harness.module);
	free(is_called);
	probe_map_free(&harness.map);
	module_free(harness.module);
	return binary;
}
