/* The driver for Wasmer. Its argument is the compiler to use, with the features that it has on. */
#include "driver/standard.h"

#include <stdio.h>

/* From wasmer.h, in the order of its wasmer_backend_t. */
static const char *const back_ends[] = {"cranelift", "llvm", "singlepass"};
bool wasmer_is_backend_available(unsigned back_end);
void wasm_config_set_backend(wasm_config_t *config, unsigned back_end);
const char *wasmer_version(void);
int wasmer_last_error_length(void);
int wasmer_last_error_message(char *buffer, int length);

static unsigned back_end;

/* The API cannot be asked which it runs, but it never takes one compiler for another. */
static const char *describe(void)
{
	static char description[100];
	snprintf(description, sizeof description, "%s wasmer %s", back_ends[back_end],
	         wasmer_version());
	return description;
}

/* Fails with the library's last error, which is a refusal if it holds those words. */
static void fail_with_last_error(const char *words_of_refusal)
{
	int length = wasmer_last_error_length();
	char message[length + 1];
	*message = '\0';
	wasmer_last_error_message(message, length + 1);
	fail(strstr(message, words_of_refusal) ? "refused" : "unlinkable", message);
}

static void refuse(const wasm_byte_vec_t *binary)
{
	(void)binary;
	fail_with_last_error("");
}

/* A table or a memory past its limits is a link error to Wasmer. */
static void explain_no_instance(void)
{
	fail_with_last_error("Insufficient resources");
}

static void read_trap(const char *message, bool is_instantiating)
{
	(void)is_instantiating;
	if (strcasestr(message, "uncaught"))
		fail("exception", "");
	else if (strcmp(message, "uninitialized exnref") == 0)
		fail("trap", "null exception reference");
	else
		fail("trap", message);
}

const struct engine *engine_start(char **arguments, bool has_externrefs)
{
	(void)has_externrefs;
	while (back_end < COUNT(back_ends) && (!*arguments || strcmp(*arguments, back_ends[back_end])))
		back_end++;
	if (back_end == COUNT(back_ends) || !wasmer_is_backend_available(back_end))
		give_up(*arguments ? *arguments : "the compiler", "this libwasmer.so was built without it");
	wasm_config_t *config = wasm_config_new();
	wasm_config_set_backend(config, back_end);
	return standard_engine(wasm_engine_new_with_config(config),
	                       (struct dialect){describe, refuse, read_trap, explain_no_instance});
}
