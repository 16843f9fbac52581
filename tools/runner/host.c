/* Stand-ins for imports, and the directives that fill and look at an instance's memory. */
#include "runner/runner.h"

/* Other embedders know only imports that an instance provides. */
__attribute__((weak)) bool embed_calls_stand_ins(void)
{
	return false;
}

__attribute__((weak)) bool embed_calls_back(void)
{
	return false;
}

__attribute__((weak)) struct memory_view embed_memory(struct instance *instance)
{
	uint32_t index = 0;
	const struct instance *owner = find_owner(instance, KIND_MEMORY, &index);
	const struct memory *memory =
	    owner->first_memory ? owner->first_memory : instance->first_memory;
	if (!memory || index)
		finish(OUTCOME_UNSUPPORTED, "the adapter does not say where the memory is");
	return (struct memory_view){memory->data, memory->size};
}

static uint64_t memory_size(void *owner)
{
	struct instance *instance = owner;
	return instance->module.entities[KIND_MEMORY].count ? embed_memory(instance).size : 0;
}

static const uint8_t *memory_read(void *owner, uint64_t address, size_t size)
{
	(void)size;
	return embed_memory(owner).data + address;
}

static void memory_write(void *owner, uint64_t address, struct bytes content)
{
	memcpy(embed_memory(owner).data + address, content.data, content.size);
}

static struct host *host_of(struct instance *instance)
{
	static const struct memory_access directly = {memory_size, memory_read, memory_write};
	instance->host.memory = &directly;
	instance->host.owner = instance;
	return &instance->host;
}

void call_stand_in_with_values(struct instance *importer, uint32_t import, struct value *values)
{
	if (importer->recorded_as)
		wait_in_import(importer, import, values);
	else if (!stand_in_call(host_of(importer), &importer->module, import, values))
		finish(OUTCOME_TRAP, "unreachable");
}

static bool are_numbers(struct wasm_types types)
{
	for (uint32_t i = 0; i < types.count; i++)
		if (types.at[i] >= V128)
			return false;
	return true;
}

uint64_t call_stand_in(struct instance *importer, uint32_t import, uint64_t *arguments)
{
	const struct wasm_signature *signature =
	    wasm_signature_of(&importer->module, importer->module.imports.at[import].index);
	if (!are_numbers(signature->params) || !are_numbers(signature->results))
		finish(OUTCOME_UNSUPPORTED, "the adapter passes a stand-in only numbers");
	struct value values[signature->params.count + signature->results.count + 1];
	values[0].low = 0;
	for (uint32_t i = 0; i < signature->params.count; i++)
		values[i] = (struct value){arguments[i], 0};
	call_stand_in_with_values(importer, import, values);
	return values[0].low;
}

void fill_memory(struct instance *instance, uint64_t address, struct bytes content)
{
	host_fill(host_of(instance), address, content);
}

uint32_t checksum_memory(struct instance *instance, uint32_t sum, uint64_t address, uint64_t size)
{
	return host_checksum(host_of(instance), sum, address, size);
}

static bool has_begun;

/* The report begins only here, since making room for a snapshot may end the step. */
static void show(void *owner, struct note note)
{
	(void)owner;
	if (!has_begun)
		report_begin(OUTCOME_RETURN);
	has_begun = true;
	report_add("%llx %llx ", (unsigned long long)note.tag, (unsigned long long)note.value);
}

void report_effects(struct instance *instance)
{
	has_begun = false;
	host_show_effects(host_of(instance), show);
	report_end();
}
