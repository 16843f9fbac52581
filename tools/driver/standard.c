#include "driver/standard.h"

#include <stdio.h>
#include <stdlib.h>

static struct dialect dialect;
static wasm_store_t *store;
static wasm_module_t *module;
static bool is_instantiated;

char *string_from(wasm_byte_vec_t *bytes)
{
	char *string = allocate(bytes->size + 1, 1);
	if (bytes->size)
		memcpy(string, bytes->data, bytes->size);
	wasm_byte_vec_delete(bytes);
	return string;
}

static void report_trap(wasm_trap_t *trap, bool is_instantiating)
{
	wasm_byte_vec_t bytes;
	wasm_trap_message(trap, &bytes);
	char *message = string_from(&bytes);
	if (dialect.read_trap)
		dialect.read_trap(message, is_instantiating);
	else
		fail("trap", message);
	free(message);
	wasm_trap_delete(trap);
}

static void compile(const char *path)
{
	if (module && !is_instantiated)
		wasm_module_delete(module);
	struct memory file = read_whole_file(path);
	wasm_byte_vec_t binary = {file.size, (char *)file.data};
	module = wasm_module_new(store, &binary);
	is_instantiated = false;
	if (!module && dialect.refuse)
		dialect.refuse(&binary);
	else if (!module)
		fail("refused", "");
	free(file.data);
}

static void save(const char *path)
{
	wasm_byte_vec_t code;
	wasm_module_serialize(module, &code);
	FILE *file = fopen(path, "wb");
	if (!file || fwrite(code.data, 1, code.size, file) != code.size || fclose(file))
		give_up(path, "cannot be written");
	wasm_byte_vec_delete(&code);
}

static void load_values(const void *from, struct values *values)
{
	for (size_t i = 0; i < values->count; i++)
		values->at[i].low = ((const wasm_val_t *)from)[i].bits;
}

static void store_values(void *to, const struct values *values)
{
	for (size_t i = 0; i < values->count; i++)
		((wasm_val_t *)to)[i] = (wasm_val_t){(uint8_t)values->types[i], values->at[i].low};
}

static wasm_trap_t *relay(void *context, const wasm_val_vec_t *in, wasm_val_vec_t *out)
{
	bool returns =
	    relay_import(context, (struct conversion){load_values, store_values}, in->data, out->data);
	return returns ? NULL : wasm_trap_new(store, &(wasm_byte_vec_t){sizeof "abort", "abort"});
}

static wasm_valtype_vec_t types_of(const struct values *values)
{
	wasm_valtype_t *types[values->count + 1];
	wasm_valtype_vec_t vector;
	for (size_t i = 0; i < values->count; i++)
		types[i] = wasm_valtype_new((uint8_t)values->types[i]);
	wasm_valtype_vec_new(&vector, values->count, types);
	return vector;
}

wasm_functype_t *type_of_stand_in(const struct stand_in *stand_in)
{
	wasm_valtype_vec_t params = types_of(&stand_in->params), results = types_of(&stand_in->results);
	return wasm_functype_new(&params, &results);
}

/* An instance is known by the vector of its exports. */
static wasm_extern_t *extern_of(struct export_of export)
{
	if (export.stand_in)
		return wasm_func_as_extern(wasm_func_new_with_env(store, type_of_stand_in(export.stand_in),
		                                                  relay, (void *)export.stand_in, NULL));
	return ((wasm_extern_vec_t *)export.instance)->data[export.index];
}

static void *instantiate(uint32_t number, const struct export_of *imports, size_t count)
{
	(void)number;
	if (!module)
		give_up("instantiate", "there is no module");
	wasm_extern_vec_t externs = {count, allocate(count, sizeof(wasm_extern_t *))};
	for (size_t i = 0; i < count; i++)
		externs.data[i] = extern_of(imports[i]);
	wasm_trap_t *trap = NULL;
	wasm_instance_t *instance = wasm_instance_new(store, module, &externs, &trap);
	is_instantiated = true;
	free(externs.data);

	wasm_extern_vec_t *exports = NULL;
	if (instance)
		wasm_instance_exports(instance, exports = allocate(1, sizeof *exports));
	else if (trap)
		report_trap(trap, true);
	else if (dialect.explain_no_instance)
		dialect.explain_no_instance();
	else
		fail("unlinkable", "");
	return exports;
}

static void call(struct export_of function, const struct values *arguments, struct values *results)
{
	wasm_val_t in[arguments->count + 1], out[results->count + 1];
	memset(out, 0, sizeof out);
	store_values(in, arguments);
	wasm_trap_t *trap = wasm_func_call(wasm_extern_as_func(extern_of(function)),
	                                   &(wasm_val_vec_t){arguments->count, in},
	                                   &(wasm_val_vec_t){results->count, out});
	if (trap)
		report_trap(trap, false);
	else
		load_values(out, results);
}

static void get(struct export_of global, struct values *result)
{
	wasm_val_t value = {0};
	wasm_global_get(wasm_extern_as_global(extern_of(global)), &value);
	result->at[0].low = value.bits;
}

static struct memory memory(struct export_of export)
{
	wasm_memory_t *found = wasm_extern_as_memory(extern_of(export));
	if (!found) {
		fail("unsupported", "the engine's standard API cannot reach a memory of this kind");
		return (struct memory){0};
	}
	return (struct memory){(uint8_t *)wasm_memory_data(found), wasm_memory_data_size(found)};
}

const struct engine *standard_engine(wasm_engine_t *library, struct dialect its_dialect)
{
	static struct engine engine = {NULL, compile, save, instantiate, call, get, memory, true};
	dialect = its_dialect;
	engine.describe = dialect.describe;
	store = library ? wasm_store_new(library) : NULL;
	if (!store)
		give_up("the engine", "it does not take its configuration");
	return &engine;
}
