/* The driver for wasmtime. Its arguments are settings, as config.c takes them. */
#include "wasmtime.h"

#include <stdio.h>
#include <stdlib.h>

static struct release release;
static char **settings;
static wasm_engine_t *library;

static const char *describe(void)
{
	static char description[300];
	snprintf(description, sizeof description, "%s wasmtime %s",
	         back_end_of(release.major, settings), release.name);
	return description;
}

/* An error is a chain of causes, one to a line, which may be numbered. */
static const char *last_cause(const char *message)
{
	const char *backtrace = strstr(message, "\n\nStack backtrace:");
	const char *end = backtrace ? backtrace : message + strlen(message);
	while (end > message && end[-1] == '\n')
		end--;
	const char *line = memrchr(message, '\n', (size_t)(end - message));
	return line ? line + strspn(line, "\n 0123456789:") : message;
}

void refuse_for(wasmtime_error_t *error)
{
	wasm_byte_vec_t bytes;
	wasmtime_error_message(error, &bytes);
	char *message = string_from(&bytes);
	fail("refused", last_cause(message));
	free(message);
	wasmtime_error_delete(error);
}

static void refuse(const wasm_byte_vec_t *binary)
{
	wasmtime_module_t *module;
	wasmtime_error_t *error = wasmtime_module_new(library, binary->data, binary->size, &module);
	if (error)
		refuse_for(error);
	else
		fail("refused", "");
}

/* The API gives every failure as a trap, a panic that it has caught included. */
void read_trap(const char *message, bool is_instantiating)
{
	static const char trap[] = "wasm trap: ";
	/* Its array.copy checks the bounds of one array before it looks whether the other is null. */
	if (strstr(message, "wasm trap: out of bounds array access"))
		fail("trap", "out of bounds array access|null reference");
	else if (strstr(message, trap))
		fail("trap", strstr(message, trap) + strlen(trap));
	else if (strstr(message, "thrown Wasm exception"))
		fail("exception", "");
	else if (is_instantiating && strstr(message, "import"))
		fail("unlinkable", last_cause(message));
	else if (is_instantiating || strstr(message, "out of memory"))
		fail("refused", last_cause(message));
	else
		fail("crash", last_cause(message));
}

const struct engine *engine_start(char **arguments, bool has_externrefs)
{
	settings = arguments;
	release = find_release();
	for (char **setting = settings; *setting; setting++)
		if (strcmp(*setting, USER_FLAGS) == 0)
			check_settings(release.major, settings);
	library = configure(release.major, settings, NULL);
	if (library && has_externrefs)
		return engine_with_externrefs(library, release.major);
	return standard_engine(library, (struct dialect){describe, refuse, read_trap, NULL});
}
