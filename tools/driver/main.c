/* Reads a driver's requests, has the engine carry them out, and prints the answers. */
#include "driver/driver.h"
#include "lib/record/driver-protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const struct engine *engine;
static char **driver_arguments;
static struct numbered {
	void *instance;
	struct stand_in *stand_ins;
} * numbered;
static size_t instance_capacity;

/* The request that is under way. Others may come within it, while an import's call is waiting. */
static struct request {
	char *tag, *unread;
	bool is_answered;
} request;

static void begin_answer(const char *answer)
{
	printf("%s %s", request.tag, answer);
	request.is_answered = true;
}

void fail(const char *answer, const char *message)
{
	if (request.is_answered)
		return;
	begin_answer(answer);
	printf(" %.*s", (int)strcspn(message, "\n"), message);
}

void give_up(const char *what, const char *why)
{
	fprintf(stderr, "%s: %s\n", what, why);
	exit(2);
}

void *allocate(size_t count, size_t size)
{
	void *memory = calloc(count ? count : 1, size);
	if (!memory)
		give_up("the driver", strerror(errno));
	return memory;
}

struct memory read_whole_file(const char *path)
{
	FILE *file = fopen(path, "rb");
	long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
	if (size < 0 || fseek(file, 0, SEEK_SET))
		give_up(path, strerror(errno));
	struct memory content = {allocate((size_t)size, 1), (size_t)size};
	if (fread(content.data, 1, content.size, file) != content.size || fclose(file))
		give_up(path, "cannot be read");
	return content;
}

static char *next_word(void)
{
	return request.unread ? strsep(&request.unread, " ") : "";
}

static uint64_t next_number(void)
{
	return strtoull(next_word(), NULL, 10);
}

static struct numbered *next_numbered(void)
{
	size_t number = (uint32_t)next_number();
	if (number >= instance_capacity) {
		struct numbered *grown = allocate(2 * number + 1, sizeof *grown);
		for (size_t i = 0; i < instance_capacity; i++)
			grown[i] = numbered[i];
		free(numbered);
		numbered = grown;
		instance_capacity = 2 * number + 1;
	}
	return &numbered[number];
}

void instance_is_reachable(uint32_t number, void *instance)
{
	numbered[number].instance = instance;
}

static struct export_of next_export(void)
{
	struct numbered provider = *next_numbered();
	struct export_of export = {provider.instance, (uint32_t)next_number(), provider.stand_ins};
	while (export.stand_in && export.stand_in->import != export.index)
		export.stand_in = export.stand_in->next;
	/* wastgate has stopped listening: it does so when an instance that is needed fails. */
	if (!export.instance && !export.stand_in)
		give_up(request.tag, "there is no such instance");
	return export;
}

static void values_free(struct values *values)
{
	free(values->types);
	free(values->at);
}

static struct values next_types(void)
{
	char *list = next_word();
	size_t most = strlen(list) / strlen("i32");
	struct values values = {0, allocate(most, sizeof *values.types),
	                        allocate(most, sizeof *values.at)};
	for (char *name; (name = strsep(&list, ","));)
		for (enum value_type type = 0; type < COUNT(request_types); type++)
			if (strcmp(name, request_types[type]) == 0)
				values.types[values.count++] = type;
	return values;
}

static void read_values(struct values *values)
{
	for (size_t i = 0; i < values->count; i++) {
		values->at[i].low = next_number();
		if (values->types[i] == V128)
			values->at[i].high = next_number();
	}
}

static void print_values(const struct values *values)
{
	for (size_t i = 0; i < values->count; i++) {
		bool is_narrow = values->types[i] == I32 || values->types[i] == F32;
		printf(" %" PRIu64, values->at[i].low & (is_narrow ? UINT32_MAX : UINT64_MAX));
		if (values->types[i] == V128)
			printf(" %" PRIu64, values->at[i].high);
	}
}

/* Frees them. */
static void answer_with(struct values *values)
{
	if (!request.is_answered) {
		begin_answer("ok");
		print_values(values);
	}
	values_free(values);
}

static void start(void)
{
	engine = engine_start(driver_arguments, strcmp(next_word(), "externref") == 0);
}

static void describe(void)
{
	const char *description = engine->describe();
	begin_answer("ok");
	printf(" %s", description);
}

static void compile(void)
{
	engine->compile(request.unread);
}

static void save(void)
{
	if (engine->save)
		engine->save(request.unread);
	else
		fail("unsupported", "the driver saves no code");
}

static void instantiate(void)
{
	struct numbered *place = next_numbered();
	uint32_t number = (uint32_t)(place - numbered);
	struct export_of *imports =
	    allocate(request.unread ? strlen(request.unread) / 2 : 0, sizeof *imports);
	size_t count = 0;
	while (request.unread)
		imports[count++] = next_export();
	numbered[number].instance = engine->instantiate(number, imports, count);
	free(imports);
}

static void call(void)
{
	struct export_of function = next_export();
	struct values arguments = next_types();
	struct values results = next_types();
	read_values(&arguments);
	engine->call(function, &arguments, &results);
	values_free(&arguments);
	answer_with(&results);
}

static void get(void)
{
	struct export_of global = next_export();
	struct values result = next_types();
	engine->get(global, &result);
	answer_with(&result);
}

static void host(void)
{
	struct numbered *place = next_numbered();
	if (request.unread && !engine->takes_stand_ins) {
		fail("unsupported", "it takes no stand-ins");
		return;
	}
	while (request.unread) {
		struct stand_in *stand_in = allocate(1, sizeof *stand_in);
		stand_in->host = (uint32_t)(place - numbered);
		stand_in->import = (uint32_t)next_number();
		stand_in->params = next_types();
		stand_in->results = next_types();
		stand_in->next = place->stand_ins;
		place->stand_ins = stand_in;
	}
	begin_answer("ok relays");
}

static void size(void)
{
	size_t bytes = engine->memory(next_export()).size;
	if (request.is_answered)
		return;
	begin_answer("ok");
	printf(" %zu", bytes);
}

static uint8_t *next_address(void)
{
	uint8_t *data = engine->memory(next_export()).data;
	return data + next_number();
}

static void read_memory(void)
{
	const uint8_t *from = next_address();
	size_t bytes = next_number();
	int file = open(request.unread, O_WRONLY);
	if (file < 0 || write(file, from, bytes) != (ssize_t)bytes || close(file))
		fail("unsupported", strerror(errno));
}

static void fill(void)
{
	uint8_t *to = next_address();
	for (const char *digits = next_word(); digits[0] && digits[1]; digits += 2)
		*to++ = (uint8_t)strtoul((char[]){digits[0], digits[1], 0}, NULL, 16);
}

static void carry_out(const char *verb)
{
	static const struct {
		const char *verb;
		void (*carry_out)(void);
	} requests[] = {
	    {"call", call}, {"compile", compile},   {"instantiate", instantiate},
	    {"get", get},   {"size", size},         {"read", read_memory},
	    {"fill", fill}, {"host", host},         {"start", start},
	    {"save", save}, {"describe", describe},
	};
	for (size_t i = 0; i < COUNT(requests); i++)
		if (strcmp(verb, requests[i].verb) == 0) {
			requests[i].carry_out();
			return;
		}
	fail("unsupported", "the driver does not know this request");
}

/* A line that was still in a buffer would put a crash or a hang at the wrong step. */
static void end_line(void)
{
	if (putchar('\n') == EOF || fflush(stdout))
		give_up("the driver's output", strerror(errno));
}

/* Returns the first line with the tag of the request under way, or NULL at the end of the input. */
static char *serve_requests(void)
{
	const struct request outer = request;
	char *line = NULL;
	for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0; request = outer) {
		line[strcspn(line, "\n")] = '\0';
		request = (struct request){NULL, line, false};
		request.tag = next_word();
		if (outer.tag && strcmp(request.tag, outer.tag) == 0) {
			request.tag = outer.tag;
			return line;
		}
		carry_out(next_word());
		if (!request.is_answered)
			begin_answer("ok");
		end_line();
	}
	free(line);
	return NULL;
}

bool relay_import(const struct stand_in *stand_in, struct conversion conversion,
                  const void *arguments, void *results)
{
	/* The stand-in's own values are free for this, since none is kept while other requests run. */
	struct values in = stand_in->params, out = stand_in->results;
	conversion.load(arguments, &in);
	printf("%s import %" PRIu32 " %" PRIu32, request.tag, stand_in->host, stand_in->import);
	print_values(&in);
	end_line();
	char *line = serve_requests();
	if (!line)
		exit(0);
	const char *ending = next_word();
	bool returns = strcmp(ending, "resume") == 0;
	if (returns) {
		read_values(&out);
		conversion.store(results, &out);
	} else if (strcmp(ending, "abort") == 0) {
		fail("trap", "unreachable");
	} else {
		fail("unsupported", "an import of this driver cannot throw");
	}
	request.unread = NULL;
	free(line);
	return returns;
}

int main(int argc, char **argv)
{
	driver_arguments = argv + (argc > 0);
	free(serve_requests());
	return 0;
}
