#include "grade/driver-exec/host.h"

#include "lib/record/effects.h"
#include "lib/record/import-call.h"
#include "lib/wasm/stand-in.h"

#include <nettle/base16.h>
#include <sys/mman.h>
#include <unistd.h>

/* Passing a call to and fro is not the compiler's doing, so a step gets more time for each. */
static const double SECONDS_PER_ROUND_TRIP = 1e-4, MOST_GRANTED_PER_SECOND = 10;

enum { SHORTEST_READ = 16 << 10 };

struct remote_host {
	struct host host;
	struct hosts *hosts;
	const struct step *step; /* that made its instance */
	char *memory;            /* as requests name it, or NULL if there is none */
	uint64_t size;           /* of that, or UINT64_MAX if code has run since it was asked */
	struct text effects;
	bool is_warm_up;
	uint64_t read_from, read_to; /* the range that was read last, if nothing has changed since */
};

static void grant_time(struct hosts *hosts)
{
	double *limit = &hosts->batch->patience.limit;
	if (hosts->seconds_granted < MOST_GRANTED_PER_SECOND * (*limit - hosts->seconds_granted)) {
		hosts->seconds_granted += SECONDS_PER_ROUND_TRIP;
		*limit += SECONDS_PER_ROUND_TRIP;
	}
}

static bool has_failed(const struct hosts *hosts)
{
	return hosts->is_unanswered || hosts->refusal;
}

/* Frees the words. Returns those of an `ok`, or else NULL. */
static char *ask(struct hosts *hosts, enum verb verb, char *words)
{
	struct answer answer = {0};
	if (!has_failed(hosts)) {
		size_t request = process_send(hosts->process, verb, words);
		hosts->is_unanswered = !process_await(hosts->process, request, hosts->batch, &answer);
		if (!hosts->is_unanswered && answer.outcome != OUTCOME_RETURN)
			hosts->refusal = format("the driver cannot reach the memory: %s", answer.words);
		grant_time(hosts);
	}
	free(words);
	return has_failed(hosts) ? NULL : answer.words;
}

static uint64_t memory_size(void *owner)
{
	struct remote_host *remote = owner;
	if (remote->size == UINT64_MAX) {
		char *numbers = remote->memory ? ask(remote->hosts, SIZE, duplicate(remote->memory)) : NULL;
		remote->size = numbers ? next_number(&numbers) : 0;
	}
	return remote->size;
}

/* The driver writes to a file that is only memory of ours, so the bytes are copied just once. */
static const uint8_t *memory_read(void *owner, uint64_t address, size_t size)
{
	static int file;
	static const uint8_t *content;
	if (!content) {
		file = memfd_create("memory", MFD_CLOEXEC);
		content = mmap(NULL, LONGEST_READ, PROT_READ, MAP_SHARED, file, 0);
	}
	struct remote_host *remote = owner;
	if (address >= remote->read_from && address + size <= remote->read_to)
		return content + (address - remote->read_from);
	/* The next range often lies close by, and a round trip costs more than these bytes do. */
	if (size < SHORTEST_READ && address + SHORTEST_READ <= memory_size(remote) && address % 8 == 0)
		size = SHORTEST_READ;
	remote->read_from = address;
	remote->read_to = address % 8 ? 0 : address + size;
	bool is_read = ask(
	    remote->hosts, READ,
	    format("%s %" PRIu64 " %zu /proc/%d/fd/%d", remote->memory, address, size, getpid(), file));
	if (is_read && lseek(file, 0, SEEK_END) < (off_t)size)
		die("the driver wrote fewer bytes than it was asked to read");
	if (content == MAP_FAILED || (!is_read && ftruncate(file, LONGEST_READ)))
		die_of_errno("a file for the driver's memory");
	return content;
}

static void memory_write(void *owner, uint64_t address, struct bytes content)
{
	struct remote_host *remote = owner;
	remote->read_to = 0;
	for (size_t at = 0; at < content.size; at += LONGEST_READ) {
		size_t size = content.size - at < LONGEST_READ ? content.size - at : LONGEST_READ;
		char *digits = allocate(BASE16_ENCODE_LENGTH(size) + 1, 1);
		base16_encode_update(digits, size, content.data + at);
		ask(remote->hosts, FILL, format("%s %" PRIu64 " %s", remote->memory, address + at, digits));
		free(digits);
	}
}

static char *key_of(uint64_t number)
{
	static char key[sizeof "18446744073709551615"];
	snprintf(key, sizeof key, "%" PRIu64, number);
	return key;
}

static uint32_t number_in(const struct hosts *hosts, const struct request *request, enum role role)
{
	const struct driver *driver = hosts->process->driver;
	const struct step *instance = request->step->instance ? request->step->instance : request->step;
	return number_of(driver, role, instance) + number_shift(driver, request->is_warm_up);
}

bool host_add(struct hosts *hosts, const struct request *request, char *numbers)
{
	static const struct memory_access by_requests = {memory_size, memory_read, memory_write};
	uint32_t export = instance_of(hosts->process->driver, request->step)->memory_export;
	struct remote_host *remote = allocate(1, sizeof *remote);
	*remote = (struct remote_host){.host = {.memory = &by_requests, .owner = remote},
	                               .hosts = hosts,
	                               .step = request->step,
	                               .is_warm_up = request->is_warm_up};
	if (export != WASM_NONE)
		remote->memory =
		    format(" %" PRIu32 " %" PRIu32, number_in(hosts, request, SCRIPT_MODULE), export);
	map_set(&hosts->by_number, key_of(number_in(hosts, request, HOST_MODULE)), remote);
	return same(numbers, "relays");
}

static struct remote_host *enter_host(struct hosts *hosts, uint64_t number)
{
	struct remote_host *remote = map_get(&hosts->by_number, key_of(number));
	if (!remote)
		die("the driver names a host that it was not asked to make");
	remote->size = UINT64_MAX;
	remote->read_to = 0;
	return remote;
}

static void reply(struct hosts *hosts, size_t request, enum verb verb, struct wasm_types types,
                  const struct value *values)
{
	struct text results = {0};
	for (uint32_t i = 0; verb == RESUME && i < types.count; i++)
		put_numbers(&results, (struct typed_value){types.at[i], values[i]});
	process_reply(hosts->process, request, verb, text_string(&results));
	free(results.data);
}

/* Returns NULL if a stand-in has answered, and else the call of the import that now waits. */
static char *take_import(struct hosts *hosts, size_t request, char *numbers)
{
	struct remote_host *remote = enter_host(hosts, next_number(&numbers));
	uint64_t import = next_number(&numbers);
	if (import >= remote->step->import_count || remote->step->imports[import].export != STAND_IN)
		die("the driver names an import that its host does not have");
	const struct wasm_module *wasm =
	    instance_of(hosts->process->driver, remote->step)->module->wasm;
	const struct wasm_signature *signature = signature_of_import(wasm, import);
	struct value *values =
	    allocate(signature->params.count + signature->results.count, sizeof *values);
	for (uint32_t i = 0; i < signature->params.count; i++)
		values[i] = next_value(&numbers, signature->params.at[i]);
	end_of_numbers(numbers);

	char *call = NULL;
	if (remote->step->is_recorded) {
		APPEND(hosts->waiting,
		       (struct waiting_import){request, signature->results, remote->is_warm_up});
		call = spell_import_call(wasm, (uint32_t)import, values);
	} else {
		bool returns = stand_in_call(&remote->host, wasm, (uint32_t)import, values);
		reply(hosts, request, returns ? RESUME : ABORT, signature->results, values);
	}
	free(values);
	return call;
}

static bool end_by_failure(const struct hosts *hosts, struct answer *answer)
{
	*answer = (struct answer){OUTCOME_UNSUPPORTED, hosts->refusal};
	return !hosts->is_unanswered;
}

bool await_with_hosts(struct hosts *hosts, size_t request, struct answer *answer)
{
	hosts->seconds_granted = 0;
	while (process_await(hosts->process, request, hosts->batch, answer)) {
		if (answer->outcome != OUTCOME_PENDING)
			return true;
		if ((answer->words = take_import(hosts, request, answer->words)))
			return true;
		if (has_failed(hosts))
			return end_by_failure(hosts, answer);
		grant_time(hosts);
	}
	return false;
}

bool end_import(struct hosts *hosts, const struct request *request, struct answer *answer)
{
	/* Only a warm-up can find none: it goes on after it has left the recording. */
	*answer = (struct answer){OUTCOME_RETURN, ""};
	if (!hosts->waiting.count ||
	    hosts->waiting.at[hosts->waiting.count - 1].is_warm_up != request->is_warm_up)
		return request->is_warm_up;
	struct waiting_import import = hosts->waiting.at[--hosts->waiting.count];
	struct value *values = allocate(import.results.count + 1, sizeof *values);
	read_arguments(request->step->arguments, values, import.results.count);
	reply(hosts, import.request, request->verb, import.results, values);
	free(values);
	return await_with_hosts(hosts, import.request, answer);
}

static void gather(void *owner, struct note note)
{
	text_printf(&((struct remote_host *)owner)->effects, "%" PRIu64 " %" PRIu64 " ", note.tag,
	            note.value);
}

bool run_host_action(struct hosts *hosts, const struct request *request, struct answer *answer)
{
	struct remote_host *remote = enter_host(hosts, number_in(hosts, request, HOST_MODULE));
	hosts->seconds_granted = 0;
	*answer = (struct answer){OUTCOME_RETURN, ""};
	if (request->step->action == ACTION_FILL) {
		uint64_t address;
		struct text bytes = bytes_to_fill(request->step->arguments, &address);
		host_fill(&remote->host, address, text_bytes(&bytes));
		free(bytes.data);
	} else if (request->step->action == ACTION_CHECKSUM) {
		const char *ranges = request->step->arguments;
		uint32_t sum = 0;
		for (uint64_t address, size; next_range(&ranges, &address, &size); grant_time(hosts))
			sum = host_checksum(&remote->host, sum, address, size);
		answer->words = format("i32:%" PRIu32, sum);
	} else {
		text_clear(&remote->effects);
		host_show_effects(&remote->host, gather);
		answer->words = remote->effects.data;
	}
	return !has_failed(hosts) || end_by_failure(hosts, answer);
}

void hosts_free(struct hosts *hosts)
{
	for (size_t i = 0; i < hosts->by_number.capacity; i++) {
		struct remote_host *remote = hosts->by_number.entries[i].value;
		if (!remote)
			continue;
		for (struct snapshot *piece; (piece = remote->host.snapshot); free(piece))
			remote->host.snapshot = piece->next;
		free(remote->host.notes);
		free(remote->effects.data);
		free(remote->memory);
		free(remote);
	}
	map_free(&hosts->by_number);
	free(hosts->refusal);
	free(hosts->waiting.at);
}
