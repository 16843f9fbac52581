#include "lib/wasm/wasi.h"

/* Sets of descriptors, with a bit for each. */
enum { INPUT = 1 << 0, OUTPUTS = 1 << 1 | 1 << 2, STREAMS = INPUT | OUTPUTS };

static bool holds(struct host *host, uint64_t address, uint64_t size)
{
	return address + size <= host->memory->size(host->owner);
}

/* A word that would lie past the end is left out. */
static void store(struct host *host, uint64_t address, const uint32_t *words, size_t count)
{
	while (count && !holds(host, address, count * sizeof *words))
		count--;
	if (count)
		host_fill(host, address, (struct bytes){(const uint8_t *)words, count * sizeof *words});
}
#define STORE(address, ...)                                                                        \
	store(host, address, (const uint32_t[]){__VA_ARGS__}, COUNT(((const uint32_t[]){__VA_ARGS__})))

static void args_sizes_get(struct host *host, const uint64_t *arguments)
{
	STORE(arguments[0], 1);
	STORE(arguments[1], sizeof "program");
}

static void args_get(struct host *host, const uint64_t *arguments)
{
	STORE(arguments[1], 0x676f7270, 0x006d6172); /* "program" */
	STORE(arguments[0], (uint32_t)arguments[1]);
}

static void environ_sizes_get(struct host *host, const uint64_t *arguments)
{
	STORE(arguments[0], 0);
	STORE(arguments[1], 0);
}

static void clock_time_get(struct host *host, const uint64_t *arguments)
{
	STORE(arguments[2], 0xa7640000, 0x0de0b6b3); /* 10^18 ns */
}

static void clock_res_get(struct host *host, const uint64_t *arguments)
{
	STORE(arguments[1], 1000, 0);
}

static void random_get(struct host *host, const uint64_t *arguments)
{
	uint8_t bytes[1024];
	uint64_t size = holds(host, arguments[0], arguments[1]) ? arguments[1] : 0;
	for (size_t i = 0; i < sizeof bytes && i < size; i++)
		bytes[i] = (uint8_t)(i * 167 + 13);
	for (uint64_t at = 0; at < size; at += sizeof bytes)
		host_fill(
		    host, arguments[0] + at,
		    (struct bytes){bytes, size - at < sizeof bytes ? (size_t)(size - at) : sizeof bytes});
}

static void note_output(struct host *host, uint64_t address, uint32_t size)
{
	for (uint32_t part; size; address += part, size -= part) {
		part = size < LONGEST_READ ? size : LONGEST_READ;
		const uint8_t *bytes = host->memory->read(host->owner, address, part);
		for (uint32_t i = 0; i < part; i++)
			host_note(host, EFFECT_OUTPUT, bytes[i]);
	}
}

static void fd_write(struct host *host, const uint64_t *arguments)
{
	enum { MOST_BUFFERS = 64 };
	struct {
		uint32_t address, size;
	} buffer;
	uint32_t total = 0;
	for (uint64_t i = 0; i < arguments[2] && i < MOST_BUFFERS; i++) {
		uint64_t address = arguments[1] + i * sizeof buffer;
		if (!holds(host, address, sizeof buffer))
			break;
		memcpy(&buffer, host->memory->read(host->owner, address, sizeof buffer), sizeof buffer);
		if (!holds(host, buffer.address, buffer.size))
			break;
		note_output(host, buffer.address, buffer.size);
		total += buffer.size;
	}
	STORE(arguments[3], total);
}

static void fd_read(struct host *host, const uint64_t *arguments)
{
	STORE(arguments[3], 0);
}

static void fd_fdstat_get(struct host *host, const uint64_t *arguments)
{
	enum { CHARACTER_DEVICE = 2, MAY_READ_AND_WRITE = 0x42 };
	STORE(arguments[1], CHARACTER_DEVICE, 0, MAY_READ_AND_WRITE, 0, 0, 0);
}

static void fd_close(struct host *host, const uint64_t *arguments)
{
	host->closed_files |= 1u << arguments[0];
}

static const struct {
	const char *name, *params; /* i for an i32, and I for an i64 */
	void (*act)(struct host *host, const uint64_t *arguments);
	uint32_t files; /* if its first argument is a descriptor: those that it takes */
	uint32_t result;
} functions[] = {
    {"args_sizes_get", "ii", .act = args_sizes_get},
    {"args_get", "ii", .act = args_get},
    {"environ_sizes_get", "ii", .act = environ_sizes_get},
    {"environ_get", "ii", .result = WASI_SUCCESS},
    {"clock_time_get", "iIi", .act = clock_time_get},
    {"clock_res_get", "ii", .act = clock_res_get},
    {"random_get", "ii", .act = random_get},
    {"sched_yield", "", .result = WASI_SUCCESS},
    {"fd_write", "iiii", .act = fd_write, .files = OUTPUTS},
    {"fd_read", "iiii", .act = fd_read, .files = INPUT},
    {"fd_fdstat_get", "ii", .act = fd_fdstat_get, .files = STREAMS},
    {"fd_close", "i", .act = fd_close, .files = STREAMS},
    {"fd_seek", "iIii", .files = STREAMS, .result = WASI_SPIPE},
    {"fd_prestat_get", "ii", .result = WASI_BADF},
};

static bool has_types(struct wasm_types params, const char *letters)
{
	for (uint32_t i = 0; i < params.count; i++)
		if (!letters[i] || params.at[i] != (letters[i] == 'I' ? I64 : I32))
			return false;
	return !letters[params.count];
}

uint32_t wasi_find(struct bytes name, struct wasm_types params)
{
	for (uint32_t i = 0; i < COUNT(functions); i++)
		if (bytes_are(name, functions[i].name) && has_types(params, functions[i].params))
			return i;
	return WASM_NONE;
}

uint32_t wasi_call(struct host *host, uint32_t function, const uint64_t *arguments)
{
	uint32_t files = functions[function].files;
	if (files && (arguments[0] >= 32 || !((files & ~host->closed_files) >> arguments[0] & 1)))
		return WASI_BADF;
	if (functions[function].act)
		functions[function].act(host, arguments);
	return functions[function].result;
}
