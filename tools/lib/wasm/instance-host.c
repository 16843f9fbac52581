#include "lib/wasm/instance-host.h"

/* When there is no more room, the last note becomes a digest of all the rest. */
void host_note(struct host *host, uint64_t tag, uint64_t value)
{
	if (!host->notes)
		host->notes = allocate(MOST_NOTES, sizeof *host->notes);
	if (host->note_count < MOST_NOTES)
		host->notes[host->note_count++] = (struct note){tag, value};
	else
		host->notes[MOST_NOTES - 1].value = host->notes[MOST_NOTES - 1].value * 31 + value;
}

void host_fill(struct host *host, uint64_t address, struct bytes content)
{
	uint64_t size = host->memory->size(host->owner);
	if (address >= size)
		return;
	if (content.size > size - address)
		content.size = (size_t)(size - address);
	host->memory->write(host->owner, address, content);
}

static void extend_snapshot(struct host *host, uint64_t size)
{
	struct snapshot **end = &host->snapshot;
	for (; *end; end = &(*end)->next)
		size -= size < (*end)->size ? size : (*end)->size;
	if (size) {
		*end = allocate((size_t)((sizeof **end + size) / sizeof(uint64_t)), sizeof(uint64_t));
		(*end)->size = size;
	}
}

typedef uint64_t word __attribute__((may_alias));
typedef uint64_t word_pair __attribute__((vector_size(16), aligned(8), may_alias));
enum { LINE_WORDS = 32 };

/* Most of the time goes here, above all in an interpreter. */
static bool line_differs(const word *now, const word *was)
{
	word_pair difference = {0};
#pragma GCC unroll 16
	for (size_t i = 0; i < LINE_WORDS / 2; i++)
		difference |= ((const word_pair *)now)[i] ^ ((const word_pair *)was)[i];
	return difference[0] | difference[1];
}

static void show_changes(struct host *host, show_note *show, uint64_t address, word *was,
                         size_t size)
{
	const word *now = (const word *)host->memory->read(host->owner, address, size);
	size_t count = size / sizeof(word);
	for (size_t line = 0; line < count; line += LINE_WORDS) {
		if (line + LINE_WORDS <= count && !line_differs(now + line, was + line))
			continue;
		for (size_t i = line; i < line + LINE_WORDS && i < count; i++)
			if (now[i] != was[i]) {
				show(host->owner, (struct note){address + i * sizeof(word), now[i]});
				show(host->owner, (struct note){EFFECT_WAS, was[i]});
				was[i] = now[i];
			}
	}
}

static uint64_t least(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

void host_show_effects(struct host *host, show_note *show)
{
	uint64_t size = host->memory->size(host->owner), start = 0;
	extend_snapshot(host, size);
	for (uint32_t i = 0; i < host->note_count; i++)
		show(host->owner, host->notes[i]);
	host->note_count = 0;
	for (struct snapshot *piece = host->snapshot; piece && start < size; piece = piece->next) {
		uint64_t length = least(piece->size, size - start);
		for (uint64_t at = 0; at < length; at += LONGEST_READ)
			show_changes(host, show, start + at, piece->words + at / sizeof(word),
			             (size_t)least(LONGEST_READ, length - at));
		start += piece->size;
	}
	show(host->owner, (struct note){EFFECT_SIZE, size});
}

/* The recorder's memory.cjs computes the same. Zeros add nothing, so that they can be passed over.
 */
static uint32_t add_to_checksum(uint32_t sum, uint32_t address, const uint8_t *bytes, size_t size)
{
	typedef uint32_t half_word __attribute__((may_alias));
	static const word zeros[LINE_WORDS];
	for (size_t line = 0; line < size; line += sizeof zeros) {
		size_t end = (size_t)least(line + sizeof zeros, size);
		if (end - line == sizeof zeros && address % sizeof(word) == 0 &&
		    !line_differs((const word *)(bytes + line), zeros))
			continue;
		for (size_t at = line; at < end; at += sizeof(half_word)) {
			uint32_t bits = *(const half_word *)(bytes + at);
			uint32_t mixed = (sum ^ bits) * UINT32_C(0x9e3779b1);
			sum = bits ? (mixed ^ mixed >> 15) + address + (uint32_t)at : sum;
		}
	}
	return sum;
}

uint32_t host_checksum(struct host *host, uint32_t sum, uint64_t address, uint64_t size)
{
	uint64_t end = least(address + size, host->memory->size(host->owner));
	for (; address < end; address += LONGEST_READ) {
		size_t part = (size_t)least(LONGEST_READ, end - address);
		sum = add_to_checksum(sum, (uint32_t)address,
		                      host->memory->read(host->owner, address, part), part);
	}
	return sum;
}
