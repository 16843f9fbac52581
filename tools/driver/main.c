/* Reads a driver's requests, has the engine carry them out, and prints the answers. */
#include "driver/driver.h"
#include "lib/record/driver-protocol.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const struct engine *engine;
static char **driver_arguments;
static struct numbered {
	void *instance;
	struct own_host *host;
} * numbered;
static size_t instance_capacity;

/* Of the present request. */
static char *tag, *unread;
static bool is_answered;

static void begin_answer(const char *answer)
{
	printf("%s %s", tag, answer);
	is_answered = true;
}

void fail(const char *answer, const char *message)
{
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
	return unread ? strsep(&unread, " ") : "";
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

static struct export_of next_export(void)
{
	struct numbered provider = *next_numbered();
	struct export_of export = {provider.instance, (uint32_t)next_number(),
	                           provider.host ? provider.host->stand_ins : NULL};
	while (export.stand_in && export.stand_in->import != export.index)
		export.stand_in = export.stand_in->next;
	/* wastgate has stopped listening: it does so when an instance that is needed fails. */
	if (!export.instance && !export.stand_in)
		give_up(tag, "there is no such instance");
	return export;
}

static void read_types(struct values *values)
{
	values->count = 0;
	for (char *list = next_word(), *name; (name = strsep(&list, ","));)
		for (enum value_type type = 0; type < COUNT(request_types); type++)
			if (strcmp(name, request_types[type]) == 0 && values->count < MOST_VALUES) {
				values->types[values->count] = type;
				values->at[values->count++] = (struct value){0};
			}
}

static void answer_with(const struct values *values)
{
	if (is_answered)
		return;
	begin_answer("ok");
	for (size_t i = 0; i < values->count; i++) {
		printf(" %" PRIu64, values->at[i].low);
		if (values->types[i] == V128)
			printf(" %" PRIu64, values->at[i].high);
	}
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
	engine->compile(unread);
}

static void save(void)
{
	if (engine->save)
		engine->save(unread);
	else
		fail("unsupported", "the driver saves no code");
}

static void instantiate(void)
{
	struct numbered *place = next_numbered();
	uint32_t number = (uint32_t)(place - numbered);
	struct export_of *imports = allocate(unread ? strlen(unread) / 2 : 0, sizeof *imports);
	size_t count = 0;
	while (unread)
		imports[count++] = next_export();
	numbered[number].instance = engine->instantiate(number, imports, count);
	free(imports);
}

static void call(void)
{
	static struct values arguments, results;
	struct export_of function = next_export();
	read_types(&arguments);
	read_types(&results);
	for (size_t i = 0; i < arguments.count; i++) {
		arguments.at[i].low = next_number();
		if (arguments.types[i] == V128)
			arguments.at[i].high = next_number();
	}
	engine->call(function, &arguments, &results);
	answer_with(&results);
}

static void get(void)
{
	static struct values result;
	struct export_of global = next_export();
	read_types(&result);
	engine->get(global, &result);
	answer_with(&result);
}

static struct memory_view view_of(struct export_of export)
{
	struct memory memory = export.instance ? engine->memory(export) : (struct memory){0};
	return (struct memory_view){memory.data, memory.size};
}

static void read_recipe(struct recipe *recipe)
{
	uint32_t numbers[2 + 3 * MOST_STORES] = {0}, count = 0;
	for (char *list = next_word(), *word; count < COUNT(numbers) && (word = strsep(&list, ","));)
		numbers[count++] = (uint32_t)strtoul(word, NULL, 10);
	*recipe = (struct recipe){.deed = numbers[0], .result = numbers[1], .store_count = count / 3};
	memcpy(recipe->stores, numbers + 2, sizeof recipe->stores);
}

static void host(void)
{
	struct own_host *own = next_numbered()->host = allocate(1, sizeof *own);
	if (unread && !engine->takes_stand_ins)
		fail("unsupported", "it takes no stand-ins");
	while (unread) {
		struct stand_in *stand_in = allocate(1, sizeof *stand_in);
		stand_in->host = own;
		stand_in->import = (uint32_t)next_number();
		read_types(&stand_in->params);
		read_types(&stand_in->results);
		read_recipe(&stand_in->recipe);
		stand_in->next = own->stand_ins;
		own->stand_ins = stand_in;
	}
}

bool call_stand_in(const struct stand_in *stand_in, uint64_t *arguments, uint64_t *result)
{
	const struct values *params = &stand_in->params;
	for (size_t i = 0; i < params->count; i++)
		arguments[i] &=
		    params->types[i] == I32 || params->types[i] == F32 ? UINT32_MAX : UINT64_MAX;
	*result = host_call(&stand_in->host->state, stand_in->import, &stand_in->recipe, arguments,
	                    params->count, view_of(stand_in->host->memory));
	return stand_in->recipe.deed != DEED_EXIT;
}

static void show(struct note note)
{
	printf(" %" PRIu64 " %" PRIu64, note.tag, note.value);
}

static void effects(void)
{
	struct own_host *own = next_numbered()->host;
	if (!own)
		give_up(tag, "there is no such host");
	if (unread)
		own->memory = next_export();
	begin_answer("ok");
	host_look(&own->state, view_of(own->memory), show);
}

static void fill(void)
{
	struct memory_view memory = view_of(next_export());
	uint64_t address = next_number();
	for (const char *digits = next_word(); digits[0] && digits[1]; digits += 2) {
		uint8_t byte = (uint8_t)strtoul((char[]){digits[0], digits[1], 0}, NULL, 16);
		host_fill(memory, address++, (struct bytes){&byte, 1});
	}
}

static void carry_out(const char *verb)
{
	static const struct {
		const char *verb;
		void (*carry_out)(void);
	} requests[] = {
	    {"call", call},         {"compile", compile}, {"instantiate", instantiate},
	    {"get", get},           {"effects", effects}, {"fill", fill},
	    {"host", host},         {"start", start},     {"save", save},
	    {"describe", describe},
	};
	for (size_t i = 0; i < COUNT(requests); i++)
		if (strcmp(verb, requests[i].verb) == 0) {
			requests[i].carry_out();
			return;
		}
	fail("unsupported", "the driver does not know this request");
}

int main(int argc, char **argv)
{
	driver_arguments = argv + (argc > 0);
	char *line = NULL;
	for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0;) {
		line[strcspn(line, "\n")] = '\0';
		unread = line;
		is_answered = false;
		tag = next_word();
		carry_out(next_word());
		if (!is_answered)
			begin_answer("ok");
		/* An answer that was still in a buffer would put a crash or a hang at the wrong step. */
		if (putchar('\n') == EOF || fflush(stdout))
			give_up("the driver's output", strerror(errno));
	}
	free(line);
	return 0;
}
