/*
 * wasmtime's standard API can neither make an externref nor reach a shared memory, and shares no
 * store with its own API. So a script that needs either runs on the latter, whose types grow from
 * release to release. They are opaque here, and only their sizes are known.
 */
#include "wasmtime.h"

#include <stdlib.h>

typedef struct wasmtime_context context_t;

/* Room for an instance, an extern or a value. The last two begin with a byte for their kind. */
struct item {
	uint64_t kind;
	uint64_t of[3];
};
enum { KIND_SHARED_MEMORY = 4, KIND_EXTERNREF = 6, OLD_ITEM_SIZE = 24 };

void *wasmtime_store_new(wasm_engine_t *engine, void *data, void (*finalizer)(void *));
context_t *wasmtime_store_context(void *store);
wasmtime_error_t *wasmtime_instance_new(context_t *context, const wasmtime_module_t *module,
                                        const void *imports, size_t count, void *instance,
                                        wasm_trap_t **trap);
bool wasmtime_instance_export_nth(context_t *context, const void *instance, size_t index,
                                  char **name, size_t *name_size, struct item *out);
wasmtime_error_t *wasmtime_func_call(context_t *context, const void *function,
                                     const void *arguments, size_t argument_count, void *results,
                                     size_t result_count, wasm_trap_t **trap);
typedef wasm_trap_t *callback(void *data, void *caller, const void *arguments,
                              size_t argument_count, void *results, size_t result_count);
void wasmtime_func_new(context_t *context, const wasm_functype_t *type, callback *function,
                       void *data, void (*finalizer)(void *), void *out);
wasm_trap_t *wasmtime_trap_new(const char *message, size_t size);
void wasmtime_global_get(context_t *context, const void *global, struct item *out);
uint8_t *wasmtime_memory_data(const context_t *context, const void *memory);
size_t wasmtime_memory_data_size(const context_t *context, const void *memory);
/* Older releases lack these, and never give such a memory. */
__attribute__((weak)) uint8_t *wasmtime_sharedmemory_data(uintptr_t memory);
__attribute__((weak)) size_t wasmtime_sharedmemory_data_size(uintptr_t memory);
/* From 20 these take the context first. From 21 a value holds the reference, and not a pointer. */
uintptr_t wasmtime_externref_new(uintptr_t, uintptr_t, uintptr_t, uintptr_t);
uintptr_t wasmtime_externref_data(uintptr_t, uintptr_t);

static wasm_engine_t *library;
static uint32_t major;
static size_t extern_size, value_size;
static context_t *context;
static wasmtime_module_t *module;

static bool has_failed(wasmtime_error_t *error, wasm_trap_t *trap, bool is_instantiating)
{
	if (!error && !trap)
		return false;
	wasm_byte_vec_t bytes;
	if (error)
		wasmtime_error_message(error, &bytes);
	else
		wasm_trap_message(trap, &bytes);
	char *message = string_from(&bytes);
	read_trap(message, is_instantiating);
	free(message);
	if (error)
		wasmtime_error_delete(error);
	else
		wasm_trap_delete(trap);
	return true;
}

static void compile(const char *path)
{
	if (module)
		wasmtime_module_delete(module);
	module = NULL;
	struct memory file = read_whole_file(path);
	wasmtime_error_t *error = wasmtime_module_new(library, (char *)file.data, file.size, &module);
	if (error)
		refuse_for(error);
	free(file.data);
}

/* A host reference's data is its word. */
static struct item value_from(enum value_type type, uint64_t word)
{
	if (type != EXTERNREF)
		return (struct item){type, {word}};
	struct item value = {.kind = KIND_EXTERNREF};
	if (word && major >= 21)
		wasmtime_externref_new((uintptr_t)context, word, 0, (uintptr_t)value.of);
	else if (word && major == 20)
		value.of[0] = wasmtime_externref_new((uintptr_t)context, word, 0, 0);
	else if (word)
		value.of[0] = wasmtime_externref_new(word, 0, 0, 0);
	return value;
}

static uint64_t word_from(enum value_type type, const struct item *value)
{
	if (type != EXTERNREF || !value->of[0])
		return value->of[0];
	uintptr_t reference = major >= 21 ? (uintptr_t)value->of : value->of[0];
	uint64_t word = major >= 20 ? wasmtime_externref_data((uintptr_t)context, reference)
	                            : wasmtime_externref_data(reference, 0);
	return word ? word : 1; /* an object of the engine's has no data */
}

static void load_values(const void *from, struct values *values)
{
	for (size_t i = 0; i < values->count; i++)
		values->at[i].low =
		    word_from(values->types[i], (const struct item *)((const char *)from + i * value_size));
}

static void store_values(void *to, const struct values *values)
{
	for (size_t i = 0; i < values->count; i++) {
		struct item value = value_from(values->types[i], values->at[i].low);
		memcpy((char *)to + i * value_size, &value, value_size);
	}
}

static wasm_trap_t *relay(void *stand_in, void *caller, const void *in, size_t in_count, void *out,
                          size_t out_count)
{
	(void)caller, (void)in_count, (void)out_count;
	return relay_import(stand_in, (struct conversion){load_values, store_values}, in, out)
	           ? NULL
	           : wasmtime_trap_new("abort", strlen("abort"));
}

static struct item extern_of(struct export_of export)
{
	struct item item = {0}; /* a function */
	if (export.stand_in) {
		wasmtime_func_new(context, type_of_stand_in(export.stand_in), relay,
		                  (void *)export.stand_in, NULL, item.of);
		return item;
	}
	char *name;
	size_t size;
	if (!wasmtime_instance_export_nth(context, export.instance, export.index, &name, &size, &item))
		give_up("wasmtime", "an instance lacks an export");
	return item;
}

static void *instantiate(uint32_t number, const struct export_of *imports, size_t count)
{
	(void)number;
	if (!module)
		give_up("instantiate", "there is no module");
	uint8_t *externs = allocate(count, extern_size);
	for (size_t i = 0; i < count; i++) {
		struct item item = extern_of(imports[i]);
		memcpy(externs + i * extern_size, &item, extern_size);
	}
	struct item *instance = allocate(1, sizeof *instance);
	wasm_trap_t *trap = NULL;
	wasmtime_error_t *error =
	    wasmtime_instance_new(context, module, externs, count, instance, &trap);
	free(externs);
	return has_failed(error, trap, true) ? NULL : instance;
}

static void call(struct export_of function, const struct values *arguments, struct values *results)
{
	struct item in[arguments->count + 1], out[results->count + 1];
	memset(out, 0, sizeof out);
	store_values(in, arguments);
	struct item callee = extern_of(function);
	wasm_trap_t *trap = NULL;
	wasmtime_error_t *error =
	    wasmtime_func_call(context, callee.of, in, arguments->count, out, results->count, &trap);
	if (!has_failed(error, trap, false))
		load_values(out, results);
}

static void get(struct export_of global, struct values *result)
{
	struct item found = extern_of(global), value = {0};
	wasmtime_global_get(context, found.of, &value);
	result->at[0].low = word_from(result->types[0], &value);
}

static struct memory memory(struct export_of export)
{
	struct item found = extern_of(export);
	if ((uint8_t)found.kind == KIND_SHARED_MEMORY)
		return (struct memory){wasmtime_sharedmemory_data(found.of[0]),
		                       wasmtime_sharedmemory_data_size(found.of[0])};
	return (struct memory){wasmtime_memory_data(context, found.of),
	                       wasmtime_memory_data_size(context, found.of)};
}

const struct engine *engine_with_externrefs(wasm_engine_t *configured, uint32_t its_major)
{
	static const struct engine engine = {NULL, compile, NULL, instantiate, call, get, memory, true};
	library = configured;
	major = its_major;
	extern_size = major >= 34 ? sizeof(struct item) : OLD_ITEM_SIZE;
	value_size = major >= 37 ? sizeof(struct item) : OLD_ITEM_SIZE;
	context = wasmtime_store_context(wasmtime_store_new(library, NULL, NULL));
	return &engine;
}
