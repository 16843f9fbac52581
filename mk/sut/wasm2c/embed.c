/* Instantiates and calls what wasm2c translated, through each module's glue. */
#include "runtime.h"
#include "slots.h"

struct state {
	const struct glue *glue;
	void *self;
};

static const struct glue_export *glue_of(const struct instance *instance,
                                         const struct wasm_export *export)
{
	const struct state *state = instance->state;
	return &state->glue->exports[export - instance->module.exports.at];
}

static void *make_spectest_entity(const struct wasm_export *export)
{
	const struct wasm_entity *entity = wasm_entity(&spectest.module, export->kind, export->index);
	union {
		wasm_rt_memory_t memory;
		wasm_rt_funcref_table_t table;
		uint64_t global;
	} *made = allocate(1, sizeof *made);
	struct cursor initial_value = cursor_over(entity->code);
	if (export->kind == KIND_MEMORY)
		runtime_allocate_memory(&made->memory, entity->minimum, entity->maximum, WASM_PAGE);
	else if (export->kind == KIND_TABLE)
		wasm_rt_allocate_funcref_table(&made->table, (uint32_t)entity->minimum,
		                               (uint32_t)entity->maximum);
	else
		made->global = wasm_next_instruction(&initial_value).operand;
	return made;
}

/* Of a global, a table or a memory. */
static void *address_of(const struct instance *instance, const struct wasm_export *export,
                        void *self)
{
	if (instance == &spectest) {
		static void *entities[KINDS][4];
		void **entity = &entities[export->kind][export->index];
		return *entity ? *entity : (*entity = make_spectest_entity(export));
	}
	return ((void *(*)(void *))glue_of(instance, export)->address)(self);
}

static void *self_of(const struct instance *instance)
{
	return instance == &spectest ? &spectest : ((const struct state *)instance->state)->self;
}

void *glue_provider(void *importer, unsigned import)
{
	return self_of(((struct instance *)importer)->imports[import].provider);
}

bool embed_calls_stand_ins(void)
{
	return true;
}

bool embed_calls_back(void)
{
	return true;
}

static void answer_by_stand_in(struct instance *importer, unsigned import, struct slot *slots)
{
	const struct wasm_signature *signature =
	    wasm_signature_of(&importer->module, importer->module.imports.at[import].index);
	struct value values[signature->params.count + signature->results.count + 1];
	load_values(signature->params.at, signature->params.count, slots, values);
	struct runtime_state state = runtime_save();
	call_stand_in_with_values(importer, import, values);
	runtime_restore(state);
	store_values(signature->results.at, signature->results.count, slots, values);
}

/* The module knows one provider for each name, which for stand-ins is spectest. */
static void *provider_for(const struct link *link, void *passed)
{
	return passed == &spectest ? self_of(link->provider) : passed;
}

void glue_call_import(void *importer, unsigned import, void *provider, struct slot *slots)
{
	const struct link *link = &((struct instance *)importer)->imports[import];
	if (!link->export)
		answer_by_stand_in(importer, import, slots);
	if (link->provider == &spectest)
		return;
	const struct glue_export *export = glue_of(link->provider, link->export);
	export->call(export->address, provider_for(link, provider), slots);
}

void *glue_find_import(void *importer, unsigned import, void *provider)
{
	const struct link *link = &((struct instance *)importer)->imports[import];
	return address_of(link->provider, link->export, provider_for(link, provider));
}

void *glue_find_tag(void *importer, unsigned import)
{
	const struct link *link = &((struct instance *)importer)->imports[import];
	return *(void *const *)glue_of(link->provider, link->export)->address;
}

static void call_export(const struct link *link, struct slot *slots)
{
	const struct glue_export *export = glue_of(link->provider, link->export);
	export->call(export->address, self_of(link->provider), slots);
}

void embed_instantiate(struct instance *instance)
{
	const struct symbol *glue = find_symbol(instance, "glue", WASM_NONE);
	if (!glue)
		finish(OUTCOME_UNSUPPORTED, "the module has no glue");
	struct state *state = instance->state = allocate(1, sizeof *state);
	state->glue = (const struct glue *)glue->address;
	/* An embedder may give it any memory, so what it fails to set must not read as zero. */
	state->self = memset(allocate(1, state->glue->instance_size), 0xa5, state->glue->instance_size);
	runtime_reset();
	call_function((uintptr_t)state->glue->instantiate, state->self, instance);
}

void embed_invoke(struct instance *instance, const struct wasm_export *export, struct value *values)
{
	static struct slot *room;
	static uint32_t capacity;
	const struct wasm_signature *signature = wasm_signature_of(&instance->module, export->index);
	uint32_t count = signature->params.count + signature->results.count;
	if (!room || count > capacity) {
		room = allocate(2 * count, sizeof *room);
		capacity = 2 * count;
	}
	struct slot *slots = room; /* a call within this one may need more */
	store_values(signature->params.at, signature->params.count, slots, values);
	runtime_reset();
	call_function((uintptr_t)call_export, &(struct link){instance, export}, slots);
	load_values(signature->results.at, signature->results.count, slots, values);
}

static void read_global(const struct link *link, struct value *value)
{
	*value =
	    load_value(wasm_entity(&link->provider->module, KIND_GLOBAL, link->export->index)->type,
	               address_of(link->provider, link->export, self_of(link->provider)));
}

struct value embed_get(struct instance *instance, const struct wasm_export *export)
{
	struct value value = {0};
	call_function((uintptr_t)read_global, &(struct link){instance, export}, &value);
	return value;
}

/* On a 64-bit machine it leaves the bounds of memory to guard pages. */
const char *embed_trap_of(const struct fault *fault)
{
	return sizeof(void *) == 8 && memory_overrun(fault) ? "out of bounds memory access" : NULL;
}
