/*
 * WABT's script cannot go on while an import waits, so the steps that come within an import are
 * made into functions. So are those that fill or sum a memory, which would take many commands.
 * The module `tape` has a table of them in their order, and the functions that end imports. Each
 * instance has a `player`, which adds those that act on it. Each gives 0 if its import is to
 * return.
 */
#include "blame/oracle-exec/oracle.h"
#include "lib/record/effects.h"
#include "lib/record/import-call.h"
#include "lib/wasm/stand-in.h"
#include "lib/wrapper/parts.h"

enum { PRINT_I32, PRINT_I64 }; /* every module here imports these first */
enum { MOST_RESULTS = 8, MOST_WORDS = 2 * MOST_RESULTS };

bool is_played(const struct step *step)
{
	return step->action == ACTION_CHECKSUM ||
	       (step->is_recorded && (step->depth || step->action == ACTION_FILL));
}

static bool has_reference(struct wasm_types types)
{
	FOR_EACH (type, types)
		if (is_reference(*type))
			return true;
	return false;
}

static bool has_many_results(const struct task *task)
{
	for (uint32_t i = 0; i < task->step->import_count; i++)
		if (task->step->imports[i].export == STAND_IN &&
		    signature_of_import(task->wasm, i)->results.count > MOST_RESULTS)
			return true;
	return false;
}

static bool passes_reference(const struct task *task)
{
	struct wasm_signature signature = export_signature(task->instance->wasm, task->step->export);
	return has_reference(signature.params) || has_reference(signature.results);
}

void note_what_cannot_be_played(const struct plan *plan, const struct task *tasks)
{
	bool has_handlers = false, has_module_thrown = false;
	FOR_EACH (step, plan->steps) {
		const struct task *task = &tasks[step->number];
		const char *lack = NULL;
		if (!step->is_recorded || *step->note)
			continue;
		if (task->wasm) {
			has_handlers |= has_instruction(task->wasm, OP_CATCH_ALL) ||
			                has_instruction(task->wasm, OP_TRY_TABLE);
			lack = has_many_results(task) ? "give an import so many results" : NULL;
		} else if (step->depth && uses_export(step->action) && task->instance) {
			lack = passes_reference(task) ? "pass a reference from within an import" : NULL;
		} else if (step->action == ACTION_ABORT && step->call->depth && has_handlers) {
			lack = "go on after a trap within an import";
		} else if (step->action == ACTION_THROW && has_module_thrown) {
			lack = "have an import throw a module's exception again";
		}
		if (lack)
			step->note = note_of(OUTCOME_UNSUPPORTED, "WABT cannot %s", lack);
		if (step->action == ACTION_INVOKE || ends_import(step->action))
			has_module_thrown = !task->is_to_return &&
			                    (step->action == ACTION_INVOKE || step->action == ACTION_RESUME);
	}
}

static struct wasm_module *add_printers(struct wasm_module *module)
{
	import_function(module, "spectest", "print_i32", TYPES(I32), NO_TYPES);
	import_function(module, "spectest", "print_i64", TYPES(I64), NO_TYPES);
	return module;
}

static void put_mark(struct text *code, enum mark mark)
{
	PUT(code, OP_I32_CONST, mark);
	PUT(code, OP_CALL, PRINT_I32);
}

/* The functions of one module, each of which takes one step. */
struct reel {
	struct wasm_module *module;
	uint32_t place; /* in the table, of the next step that is played */
	struct text code;
};

static struct bytes constant_offset(struct wasm_module *module, uint32_t offset)
{
	struct text code = {0};
	PUT(&code, OP_I32_CONST, offset);
	return module_keep_code(module, &code);
}

static void add_step(struct reel *reel, bool goes_on)
{
	struct wasm_module *module = reel->module;
	PUT(&reel->code, OP_I32_CONST, goes_on);
	struct wasm_segment segment = {.is_active = true,
	                               .offset = constant_offset(module, reel->place)};
	uint32_t function = add_function(module, NO_TYPES, TYPES(I32), &reel->code);
	WASM_APPEND(module, segment.functions, function);
	WASM_APPEND(module, module->elements, segment);
}

static struct wasm_entity table_for(const struct batch *batch)
{
	return (struct wasm_entity){
	    .exact_type = FUNCREF, .minimum = batch->steps.count + 1, .maximum = UINT64_MAX};
}

static char *name_of_word(uint32_t word)
{
	return format("word %" PRIu32, word);
}

/* A trap cannot be caught, so within another import an exception stands for it. */
static void put_ending(struct reel *reel, const struct step *step)
{
	struct wasm_module *tape = reel->module;
	if (step->action == ACTION_ABORT && !step->call->depth) {
		PUT(&reel->code, OP_UNREACHABLE);
	} else if (step->action != ACTION_RESUME) {
		if (!tape->entities[KIND_TAG].count)
			add_entity(tape, KIND_TAG,
			           (struct wasm_entity){.signature = add_signature(tape, NO_TYPES, NO_TYPES)});
		PUT(&reel->code, OP_THROW, 0);
	}
	struct value results[MOST_RESULTS] = {0};
	read_arguments(step->arguments, results, MOST_RESULTS);
	const char *rest = step->arguments;
	for (uint32_t word = 0; rest && *rest && word < MOST_WORDS; rest = strchr(rest + 1, ' ')) {
		PUT(&reel->code, OP_I64_CONST, results[word / 2].low);
		PUT(&reel->code, OP_GLOBAL_SET, word);
		PUT(&reel->code, OP_I64_CONST, results[word / 2].high);
		PUT(&reel->code, OP_GLOBAL_SET, word + 1);
		word += 2;
	}
}

/* `play` takes the next step. `wait` ends the present one, and plays until an import is to return.
 */
static void add_controls(struct wasm_module *tape)
{
	uint32_t next = add_global(tape, I32, (struct value){0});
	struct text code = {0};
	PUT(&code, OP_GLOBAL_GET, next);
	PUT(&code, OP_GLOBAL_GET, next);
	PUT(&code, OP_I32_CONST, 1);
	PUT(&code, OP_I32_ADD);
	PUT(&code, OP_GLOBAL_SET, next);
	PUT(&code, OP_CALL_INDIRECT, add_signature(tape, NO_TYPES, TYPES(I32)), 0);
	uint32_t play = add_function(tape, NO_TYPES, TYPES(I32), &code);
	add_export(tape, bytes_of("play"), KIND_FUNCTION, play);

	PUT(&code, OP_LOOP, .type = NO_TYPE);
	put_mark(&code, MARK_END_OF_STEP);
	PUT(&code, OP_CALL, play);
	PUT(&code, OP_BR_IF, 0);
	PUT(&code, OP_END);
	add_export(tape, bytes_of("wait"), KIND_FUNCTION,
	           add_function(tape, NO_TYPES, NO_TYPES, &code));
}

struct unit make_tape(const struct batch *batch)
{
	struct reel reel = {.module = add_printers(module_new())};
	add_export(reel.module, bytes_of("steps"), KIND_TABLE,
	           add_entity(reel.module, KIND_TABLE, table_for(batch)));
	for (uint32_t word = 0; word < MOST_WORDS; word++)
		add_export(reel.module, bytes_of(name_of_word(word)), KIND_GLOBAL,
		           add_global(reel.module, I64, (struct value){0}));
	add_controls(reel.module);
	FOR_EACH (step, batch->steps) {
		if (ends_import((*step)->action)) {
			put_ending(&reel, *step);
			add_step(&reel, false);
		}
		reel.place += is_played(*step);
	}
	return (struct unit){.name = "tape", .binary = module_finish(reel.module)};
}

static void add_waiting_import(struct wasm_module *module, const struct task *task, uint32_t import,
                               uint32_t wait)
{
	const struct wasm_signature *signature = signature_of_import(task->wasm, import);
	struct text code = {0};
	PUT(&code, OP_I64_CONST, task->step->number);
	PUT(&code, OP_CALL, PRINT_I64);
	PUT(&code, OP_I64_CONST, import);
	PUT(&code, OP_CALL, PRINT_I64);
	for (uint32_t i = 0; i < signature->params.count; i++)
		for (uint32_t word = 0; word < words_in(signature->params.at[i]); word++) {
			put_word_of(&code, i, signature->params.at[i], word);
			PUT(&code, OP_CALL, PRINT_I64);
		}
	put_mark(&code, MARK_IMPORT);
	PUT(&code, OP_CALL, wait);

	uint32_t low = signature->params.count, high = low + 1;
	for (uint32_t i = 0; i < signature->results.count && i < MOST_RESULTS; i++) {
		PUT(&code, OP_GLOBAL_GET, 2 * i);
		PUT(&code, OP_LOCAL_SET, low);
		PUT(&code, OP_GLOBAL_GET, 2 * i + 1);
		PUT(&code, OP_LOCAL_SET, high);
		put_value_from(&code, signature->results.at[i], low, high);
	}
	uint32_t type = (uint32_t)(signature - task->wasm->signatures.at);
	uint32_t function = add_entity(
	    module, KIND_FUNCTION,
	    (struct wasm_entity){.signature = type, .code = module_keep_code(module, &code)});
	add_local(module, function, I64);
	add_local(module, function, I64);
	export_by_number(module, import, function);
}

struct text make_waiting_imports(const struct task *task)
{
	struct wasm_module *module = add_printers(module_with_types_of(task->wasm));
	uint32_t wait = import_function(module, "tape", "wait", NO_TYPES, NO_TYPES);
	for (uint32_t word = 0; word < MOST_WORDS; word++)
		add_import(module, bytes_of("tape"), bytes_of(name_of_word(word)), KIND_GLOBAL,
		           (struct wasm_entity){.exact_type = I64, .is_mutable = true});
	for (uint32_t i = 0; i < task->step->import_count; i++)
		if (task->step->imports[i].export == STAND_IN)
			add_waiting_import(module, task, i, wait);
	return module_finish(module);
}

static void put_fill(struct reel *reel, const struct step *step)
{
	uint64_t address;
	struct text bytes = bytes_to_fill(step->arguments, &address);
	struct wasm_segment segment = {.data = module_keep(reel->module, text_bytes(&bytes))};
	PUT(&reel->code, OP_I32_CONST, (uint64_t)(int32_t)address);
	PUT(&reel->code, OP_I32_CONST, 0);
	PUT(&reel->code, OP_I32_CONST, bytes.size);
	PUT(&reel->code, OP_MEMORY_INIT, WASM_APPEND(reel->module, reel->module->data, segment), 0);
	free(bytes.data);
}

static void put_checksum(struct text *code, const char *ranges, uint32_t checksum)
{
	PUT(code, OP_I32_CONST, 0);
	for (uint64_t address, size; next_range(&ranges, &address, &size);) {
		PUT(code, OP_I64_CONST, address);
		PUT(code, OP_I64_CONST, size);
		PUT(code, OP_CALL, checksum);
	}
	PUT(code, OP_I64_EXTEND_I32_U);
	PUT(code, OP_CALL, PRINT_I64);
}

static void put_call(struct text *code, const struct task *task, uint32_t wrapper, bool catches)
{
	if (catches)
		PUT(code, OP_TRY, .type = NO_TYPE);
	FOR_EACH (argument, task->arguments)
		PUT(code, OP_I64_CONST, argument->bits);
	PUT(code, OP_CALL, wrapper);
	if (catches) {
		PUT(code, OP_CATCH_ALL);
		put_mark(code, MARK_EXCEPTION);
		PUT(code, OP_END);
	}
}

/* Imports what a step needs, and gives the index of the function that it calls, if any. */
static uint32_t import_for(struct wasm_module *player, const struct task *task)
{
	const struct task *instance = task->instance;
	if (task->step->action == ACTION_CHECKSUM)
		return import_function(player, instance->hosts[1].name, "checksum", TYPES(I32, I64, I64),
		                       TYPES(I32));
	if (task->step->action == ACTION_FILL)
		return add_import(player, bytes_of(instance->unit.name),
		                  instance->wasm->exports.at[task->step->export].name, KIND_MEMORY,
		                  (struct wasm_entity){.maximum = UINT64_MAX});
	wasm_type params[task->arguments.count + 1];
	for (size_t i = 0; i < task->arguments.count; i++)
		params[i] = I64;
	return import_function(player, instance->wrapper.name, format("%" PRIu32, task->step->export),
	                       (struct type_list){params, (uint32_t)task->arguments.count}, NO_TYPES);
}

static bool acts_on(const struct task *task, const struct task *instance)
{
	return task->instance == instance && is_played(task->step) && !ends_import(task->step->action);
}

/* Where a player keeps what import_for gave: one place for each export, and two for its memory. */
static size_t place_of_import(const struct step *step)
{
	return uses_export(step->action) ? step->export + 2 : step->action == ACTION_FILL;
}

struct unit make_player(const struct task *tasks, const struct batch *batch,
                        const struct task *instance)
{
	struct reel reel = {.module = add_printers(module_new())};
	add_import(reel.module, bytes_of("tape"), bytes_of("steps"), KIND_TABLE, table_for(batch));
	struct {
		bool is_there;
		uint32_t index;
	} *imports = allocate(instance->wasm->exports.count + 2, sizeof *imports);
	bool catches = false;
	FOR_EACH (step, batch->steps) {
		const struct task *task = &tasks[(*step)->number];
		catches |= (*step)->call->depth && !task->is_to_return;
		if (acts_on(task, instance) && !imports[place_of_import(*step)].is_there) {
			imports[place_of_import(*step)].index = import_for(reel.module, task);
			imports[place_of_import(*step)].is_there = true;
		}
	}
	FOR_EACH (step, batch->steps) {
		const struct task *task = &tasks[(*step)->number];
		if (acts_on(task, instance)) {
			uint32_t function = imports[place_of_import(*step)].index;
			if ((*step)->action == ACTION_FILL)
				put_fill(&reel, *step);
			else if ((*step)->action == ACTION_CHECKSUM)
				put_checksum(&reel.code, (*step)->arguments, function);
			else
				put_call(&reel.code, task, function, catches);
			add_step(&reel, true);
		}
		reel.place += is_played(*step);
	}
	free(imports);
	return (struct unit){.name = format("player%s", instance->unit.name),
	                     .binary = module_finish(reel.module)};
}
