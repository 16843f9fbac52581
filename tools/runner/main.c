/* Takes a job step by step, and reports how each ended. */
#include "runner/runner.h"

#include <setjmp.h>
#include <stdarg.h>

UNGUARDED struct instance spectest;
struct instance *current_instance;
bool wants_registers;
uint32_t waiting_imports;

static struct cursor steps, job; /* those that are left, and the rest of the present one */
static uint32_t nonce, step_number;
static jmp_buf step_end;
static struct instance **instances;
static uint32_t instance_count;

void finish(uint32_t report, const char *pattern, ...)
{
	guard_end();
	records_end();
	va_list arguments;
	va_start(arguments, pattern);
	report_begin(report);
	report_add_list(pattern, arguments);
	report_end();
	va_end(arguments);
	is_in_call = false;
	longjmp(step_end, 1);
}

static uint32_t next_number(void)
{
	return (uint32_t)cursor_unsigned(&job);
}

static void load_image(void)
{
	uintptr_t address = next_number();
	struct cursor image = cursor_over(cursor_sized(&job));
	const uint8_t *start = image.at;
	for (uint32_t segments = next_number(); segments; segments--) {
		size_t offset = next_number(), size = next_number(), stored = (size_t)(image.end - start);
		size_t left = offset < stored ? stored - offset : 0;
		struct bytes content = {start + offset, left < size ? left : size};
		platform_load(address + offset, content, size, next_number());
	}
	uint32_t count = next_number();
	struct range *code = allocate(count, sizeof *code);
	for (uint32_t i = 0; i < count; i++) {
		code[i].start = address + next_number();
		code[i].end = code[i].start + next_number();
	}
	platform_watch(code, count);
}

static void read_instance(struct instance *instance)
{
	records_begin();
	if (!wasm_read(cursor_sized(&job), &instance->module))
		finish(REPORT_TRY_AFRESH, "the runner cannot read the module");
	instance->own_image = cursor_sized(&job);

	instance->symbols.count = next_number();
	instance->symbols.at = allocate(instance->symbols.count, sizeof(struct symbol));
	for (uint32_t i = 0; i < instance->symbols.count; i++) {
		instance->symbols.at[i].name = cursor_sized(&job);
		instance->symbols.at[i].address = next_number();
		instance->symbols.at[i].size = next_number();
	}
	instance->imports = allocate(instance->module.imports.count, sizeof(struct link));
	for (uint32_t i = 0; i < instance->module.imports.count; i++) {
		struct instance *provider = instances[next_number()];
		uint32_t export = next_number();
		if (export == STAND_IN && !embed_calls_stand_ins())
			finish(OUTCOME_UNSUPPORTED, "the adapter cannot call stand-ins for imports");
		instance->imports[i] = (struct link){
		    provider, export == STAND_IN ? NULL : &provider->module.exports.at[export]};
	}
	records_end();
}

static void instantiate(void)
{
	struct instance *instance = current_instance = instances[instance_count++] =
	    allocate_instance();
	memory_enter_group(instance->group = next_number());
	instance->recorded_as = next_number();
	read_instance(instance);
	const struct symbol *data;
	for (uint32_t i = 0; (data = find_symbol(instance, FENCED_SYMBOL, i)); i++)
		guard_fence_in_place(&instance->fenced,
		                     (struct range){data->address, data->address + data->size});
	embed_instantiate(instance);
}

static struct value *room_for_values(uint32_t count)
{
	static struct value *values;
	static uint32_t capacity;
	if (count >= capacity) {
		values = allocate(2 * count + 1, sizeof *values);
		capacity = 2 * count + 1;
	}
	return values;
}

static void read_values(struct value *values, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++) {
		values[i].low = cursor_unsigned(&job);
		values[i].high = cursor_unsigned(&job);
	}
}

static void add_values(const struct value *values, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++) {
		report_add("%llx", (unsigned long long)values[i].low);
		if (values[i].high)
			report_add("/%llx", (unsigned long long)values[i].high);
		report_add(" ");
	}
}

static void report_values(const struct value *values, uint32_t count)
{
	guard_end();
	report_begin(OUTCOME_RETURN);
	add_values(values, count);
	report_end();
}

static void report_checksum(struct instance *instance)
{
	uint32_t sum = 0;
	while (job.at != job.end) {
		uint64_t address = cursor_unsigned(&job);
		sum = checksum_memory(instance, sum, address, cursor_unsigned(&job));
	}
	report_values(&(struct value){sum, 0}, 1);
}

static void act(enum operation operation)
{
	struct instance *instance = instances[next_number()], *previous = current_instance;
	current_instance = instance;
	if (instance != previous && !guard_fences_are_whole(instance))
		finish(REPORT_TRY_AFRESH, "another module's code has stored over this instance");
	memory_enter_group(instance->group);
	if (operation == JOB_EFFECTS) {
		report_effects(instance);
		return;
	}
	if (operation == JOB_CHECKSUM) {
		report_checksum(instance);
		return;
	}
	if (operation == JOB_FILL) {
		uint64_t address = cursor_unsigned(&job);
		fill_memory(instance, address, cursor_sized(&job));
		report_values(NULL, 0);
		return;
	}
	if (waiting_imports && !embed_calls_back())
		finish(OUTCOME_UNSUPPORTED, "the adapter cannot call a module from within an import");
	const struct wasm_export *export = &instance->module.exports.at[next_number()];
	if (operation == JOB_GET) {
		report_values((struct value[]){embed_get(instance, export)}, 1);
		return;
	}
	const struct wasm_signature *signature = wasm_signature_of(&instance->module, export->index);
	struct value *values = room_for_values(signature->params.count + signature->results.count);
	read_values(values, signature->params.count);
	embed_invoke(instance, export, values);
	report_values(values, signature->results.count);
}

static void take_step(enum operation operation)
{
	if (setjmp(step_end))
		return;
	if (operation == JOB_INSTANTIATE) {
		instantiate();
		report_values(NULL, 0);
	} else {
		act(operation);
	}
}

/* Returns at a step that ends the call of an import. */
static enum operation take_steps(void)
{
	while (steps.at != steps.end) {
		job = cursor_over(cursor_sized(&steps));
		enum operation operation = next_number();
		uint32_t flags = next_number();
		report_seed(nonce, ++step_number);
		if (operation >= JOB_RESUME)
			return operation;
		if (!(flags & STEP_IS_ISOLATED)) {
			take_step(operation);
			if ((current_instance->has_ended = flags & STEP_ENDS_GROUP))
				memory_release_group();
		} else if (platform_fork()) {
			take_step(operation);
			platform_exit();
		}
	}
	platform_exit();
}

struct import_call {
	const struct instance *importer;
	uint32_t import;
	struct value *values;
	enum operation ending;
};

static void serve_import(void *context)
{
	struct import_call *call = context;
	const struct wasm_module *module = &call->importer->module;
	const struct wasm_signature *signature =
	    wasm_signature_of(module, module->imports.at[call->import].index);
	report_begin(REPORT_IMPORT);
	add_values((struct value[]){{call->importer->recorded_as, 0}, {call->import, 0}}, 2);
	add_values(call->values, signature->params.count);
	report_end();

	struct instance *caller = current_instance;
	jmp_buf end;
	memcpy(end, step_end, sizeof end);
	waiting_imports++;
	call->ending = take_steps();
	waiting_imports--;
	memcpy(step_end, end, sizeof end);
	current_instance = caller;
	read_values(call->values, signature->results.count);
}

void wait_in_import(struct instance *importer, uint32_t import, struct value *values)
{
	struct import_call call = {importer, import, values, JOB_RESUME};
	call_interrupt(serve_import, &call);
	if (call.ending == JOB_ABORT)
		finish(OUTCOME_TRAP, "unreachable");
	if (call.ending == JOB_THROW)
		finish(OUTCOME_UNSUPPORTED, "an import of this lane cannot throw");
}

void run_job(const uint8_t *start)
{
	uint32_t size;
	memcpy(&size, start, sizeof size);
	job = cursor_over((struct bytes){start + sizeof size, size});
	report_seed(nonce = next_number(), 0);
	if (setjmp(step_end))
		platform_exit();
	wants_registers = next_number();
	guard_prepare();
	current_instance = &spectest;
	instances = allocate(next_number() + 1, sizeof(struct instance *));
	instances[instance_count++] = &spectest;
	records_begin();
	wasm_read_spectest(&spectest.module);
	load_image();
	records_end();
	report_begin(REPORT_READY);
	report_end();

	steps = job;
	take_steps();
	platform_exit();
}
