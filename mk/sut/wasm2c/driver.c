/*
 * The driver for wasm2c's code on wasm2c's own runtime. Each module has been built beforehand, with
 * its glue, as NAME.so. The arguments are the folder of those for spectest, and that of the others.
 */
#include "driver/driver.h"
#include "as-linux.h"
#include "slots.h"
#include "traps.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>
#include <wasm-rt-impl.h>
#if __has_include(<wasm-rt-exceptions.h>)
#include <wasm-rt-exceptions.h>
#endif

struct instance {
	const struct glue *glue;
	void *self;
	bool is_spectest;
	struct export_of *imports;
	size_t import_count;
};

static char **folders;
static struct memory library;
static bool library_is_spectest;
static void *trap_target; /* the runtime's one jump buffer, whose name differs between releases */

static const struct glue_export *glue_of(struct export_of export)
{
	return &((const struct instance *)export.instance)->glue->exports[export.index];
}

static void *self_of(struct export_of export)
{
	return ((const struct instance *)export.instance)->self;
}

static void *address_of(struct export_of export, void *self)
{
	return ((void *(*)(void *))glue_of(export)->address)(self);
}

static struct export_of import_of(const struct instance *importer, unsigned import)
{
	if (import >= importer->import_count)
		give_up("instantiate", "an import has no provider");
	return importer->imports[import];
}

/* The module knows one provider for each name, but spectest may be two, and stand-ins have none. */
static void *provider_for(struct export_of export, void *passed)
{
	return !passed || ((const struct instance *)export.instance)->is_spectest ? self_of(export)
	                                                                          : passed;
}

void *glue_provider(void *importer, unsigned import)
{
	struct export_of export = import_of(importer, import);
	return export.stand_in ? NULL : self_of(export);
}

/* A host reference is its word. Of any other, the word only says whether it is null. */
static void spell_references(struct values *values)
{
	for (size_t i = 0; i < values->count; i++)
		if (values->types[i] > V128 && values->types[i] != EXTERNREF)
			values->at[i].low = values->at[i].high != REF_NULL;
}

static void load(const void *slots, struct values *values)
{
	load_values(values->types, values->count, slots, values->at);
	spell_references(values);
}

static void store(void *slots, const struct values *values)
{
	store_values(values->types, values->count, slots, values->at);
}

static void relay(const struct stand_in *stand_in, struct slot *slots)
{
	/* A call that comes back into a module meanwhile changes where traps and exceptions go. */
	WASM_RT_UNWIND_TARGET saved, *handler = wasm_rt_get_unwind_target();
	memcpy(&saved, trap_target, sizeof saved);
	bool returns = relay_import(stand_in, (struct conversion){load, store}, slots, slots);
	memcpy(trap_target, &saved, sizeof saved);
	wasm_rt_set_unwind_target(handler);
	if (!returns)
		wasm_rt_trap(WASM_RT_TRAP_UNREACHABLE);
}

void glue_call_import(void *importer, unsigned import, void *provider, struct slot *values)
{
	struct export_of export = import_of(importer, import);
	if (export.stand_in)
		relay(export.stand_in, values);
	else
		glue_of(export)->call(glue_of(export)->address, provider_for(export, provider), values);
}

void *glue_find_import(void *importer, unsigned import, void *provider)
{
	struct export_of export = import_of(importer, import);
	return address_of(export, provider_for(export, provider));
}

void *glue_find_tag(void *importer, unsigned import)
{
	return *(void *const *)glue_of(import_of(importer, import))->address;
}

static void report(wasm_rt_trap_t code)
{
	if (code == WASM_RT_TRAP_UNCAUGHT_EXCEPTION)
		fail("exception", "");
	else if (trap_meaning(code))
		fail("trap", trap_meaning(code));
	else
		fail("crash", "it trapped with a code that is not known");
}

static const char *describe(void)
{
	return "wasm-rt wasm2c's own runtime";
}

static void compile(const char *path)
{
	const char *name = strrchr(path, '/') + 1;
	library_is_spectest = strncmp(name, "spectest", strlen("spectest")) == 0;
	char *built;
	if (asprintf(&built, "%s/%.*s.so", folders[!library_is_spectest],
	             (int)(strlen(name) - strlen(".wasm")), name) < 0)
		give_up(path, strerror(errno));
	free(library.data);
	library = read_whole_file(built);
	free(built);
}

/* The glue keeps an instance's links in its own data, so each instance loads a copy. */
static const struct glue *load_copy(uint32_t number)
{
	char path[40];
	snprintf(path, sizeof path, "./instance-%u.so", number);
	FILE *copy = fopen(path, "wb");
	if (!copy || fwrite(library.data, 1, library.size, copy) != library.size || fclose(copy))
		give_up(path, strerror(errno));
	void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
	unlink(path);
	if (!handle)
		fail("unsupported", dlerror() + strlen(path) + strlen(": "));
	return handle ? dlsym(handle, "glue") : NULL;
}

static bool start(struct instance *instance)
{
	wasm_rt_trap_t code = (wasm_rt_trap_t)wasm_rt_impl_try();
	if (code) {
		report(code);
		return false;
	}
	trap_target = wasm_rt_get_unwind_target();
	instance->glue->instantiate(instance->self, instance);
	return true;
}

static void *instantiate(uint32_t number, const struct export_of *imports, size_t count)
{
	const struct glue *glue = load_copy(number);
	if (!glue)
		return NULL;
	struct instance *instance = allocate(1, sizeof *instance);
	*instance = (struct instance){glue, allocate(1, glue->instance_size), library_is_spectest,
	                              allocate(count, sizeof *imports), count};
	memcpy(instance->imports, imports, count * sizeof *imports);
	/* An embedder may give it any memory, so what it fails to set must not read as zero. */
	memset(instance->self, 0xa5, glue->instance_size);
	instance_is_reachable(number, instance);
	return start(instance) ? instance : NULL;
}

static void call(struct export_of function, const struct values *arguments, struct values *results)
{
	struct slot slots[arguments->count + results->count + 1];
	store(slots, arguments);
	wasm_rt_trap_t code = (wasm_rt_trap_t)wasm_rt_impl_try();
	if (code) {
		report(code);
		return;
	}
	glue_of(function)->call(glue_of(function)->address, self_of(function), slots);
	load(slots, results);
}

static void get(struct export_of global, struct values *result)
{
	load(address_of(global, self_of(global)), result);
}

static struct memory memory(struct export_of export)
{
	const wasm_rt_memory_t *found = address_of(export, self_of(export));
	return (struct memory){found->data, found->size};
}

const struct engine *engine_start(char **arguments, bool has_externrefs)
{
	(void)has_externrefs;
	folders = arguments;
	wasm_rt_init();
	end_stack_as_linux();
	static const struct engine engine = {describe, compile, NULL,   instantiate,
	                                     call,     get,     memory, true};
	return &engine;
}
