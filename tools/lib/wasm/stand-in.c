#include "lib/wasm/stand-in.h"

/* When there is no more room, the last note becomes a digest of all the rest. */
static void note(struct host *host, uint64_t tag, uint64_t value)
{
	if (!host->notes)
		host->notes = allocate(MOST_NOTES, sizeof *host->notes);
	if (host->note_count < MOST_NOTES)
		host->notes[host->note_count++] = (struct note){tag, value};
	else
		host->notes[MOST_NOTES - 1].value = host->notes[MOST_NOTES - 1].value * 31 + value;
}

static bool holds(struct memory_view memory, uint64_t address, uint64_t size)
{
	return address + size <= memory.size;
}

static void store(struct memory_view memory, uint64_t address, uint32_t value)
{
	if (holds(memory, address, sizeof value))
		memcpy(memory.data + address, &value, sizeof value);
}

static void write_buffers(struct host *host, struct memory_view memory, const uint64_t *arguments)
{
	enum { MOST_BUFFERS = 64 };
	uint32_t total = 0, buffer[2];
	for (uint64_t i = 0; i < arguments[2] && i < MOST_BUFFERS; i++) {
		if (!holds(memory, arguments[1] + i * sizeof buffer, sizeof buffer))
			break;
		memcpy(buffer, memory.data + arguments[1] + i * sizeof buffer, sizeof buffer);
		if (!holds(memory, buffer[0], buffer[1]))
			break;
		for (uint32_t at = 0; at < buffer[1]; at++)
			note(host, EFFECT_OUTPUT, memory.data[buffer[0] + at]);
		total += buffer[1];
	}
	store(memory, arguments[3], total);
}

uint64_t host_call(struct host *host, uint32_t import, const struct recipe *recipe,
                   const uint64_t *arguments, size_t count, struct memory_view memory)
{
	memory.size = host->has_looked ? memory.size : 0;
	note(host, EFFECT_CALL, import);
	for (size_t i = 0; i < count; i++)
		note(host, EFFECT_ARGUMENT, arguments[i]);
	for (const struct store *each = recipe->stores; each < recipe->stores + recipe->store_count;
	     each++)
		store(memory, arguments[each->argument] + each->offset, each->value);
	if (recipe->deed == DEED_ARGUMENTS)
		store(memory, arguments[0], (uint32_t)arguments[1]);
	if (recipe->deed == DEED_RANDOM && holds(memory, arguments[0], arguments[1]))
		for (uint32_t i = 0; i < arguments[1]; i++)
			memory.data[arguments[0] + i] = (uint8_t)(i * 167 + 13);
	if (recipe->deed == DEED_WRITE)
		write_buffers(host, memory, arguments);
	return recipe->deed == DEED_COUNT ? ++host->calls * UINT32_C(2654435761) >> 29 : recipe->result;
}

void host_look(struct host *host, struct memory_view memory, void (*show)(struct note))
{
	for (uint32_t i = 0; i < host->note_count; i++)
		show(host->notes[i]);
	host->note_count = 0;
	host->has_looked = true;
	if (memory.size > host->seen.size) {
		uint8_t *larger = allocate((size_t)memory.size, 1);
		if (host->seen.size)
			memcpy(larger, host->seen.data, (size_t)host->seen.size);
		host->seen = (struct memory_view){larger, memory.size};
	}
	for (size_t at = 0; at + sizeof(uint64_t) <= memory.size; at += sizeof(uint64_t)) {
		uint64_t now, was;
		__builtin_memcpy(&now, memory.data + at, sizeof now);
		__builtin_memcpy(&was, host->seen.data + at, sizeof was);
		if (now != was) {
			show((struct note){at, now});
			show((struct note){EFFECT_WAS, was});
			memcpy(host->seen.data + at, &now, sizeof now);
		}
	}
	show((struct note){EFFECT_SIZE, memory.size});
}

void host_fill(struct memory_view memory, uint64_t address, struct bytes content)
{
	for (size_t i = 0; i < content.size && holds(memory, address + i, 1); i++)
		memory.data[address + i] = content.data[i];
}
