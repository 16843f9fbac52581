/*
 * A driver in C. main.c reads the requests and prints the answers, which docs/drivers.md describes.
 * The engine's own file defines engine_start.
 */
#pragma once

#include "lib/wasm/stand-in.h"
#include "lib/wasm/value.h"

/* The most parameters, or results, that engines allow a function. */
enum { MOST_VALUES = 1000 };

/* A number, or a reference's word, is in the low bits of `low`. A vector fills both halves. */
struct values {
	size_t count;
	enum value_type types[MOST_VALUES];
	struct value at[MOST_VALUES];
};

struct export_of {
	void *instance; /* as `instantiate` returned it */
	uint32_t index;
	const struct stand_in *stand_in; /* in the place of those, among imports */
};

struct memory {
	uint8_t *data;
	size_t size;
};

/* The host of one instance, and a function of it. */
struct own_host {
	struct host state;
	struct export_of memory; /* once it has been looked at */
	struct stand_in *stand_ins;
};

struct stand_in {
	struct own_host *host;
	uint32_t import;
	struct values params, results; /* for their types */
	struct recipe recipe;
	struct stand_in *next;
};

/* The answer to each is `ok`, unless it calls `fail`. */
struct engine {
	/* Returns "BACK-END NAME VERSION". */
	const char *(*describe)(void);
	void (*compile)(const char *path);
	/* These two concern the module that was compiled last. `save` may be NULL. */
	void (*save)(const char *path);
	void *(*instantiate)(uint32_t number, const struct export_of *imports, size_t count);
	/* The results come with their count and their types. */
	void (*call)(struct export_of function, const struct values *arguments, struct values *results);
	void (*get)(struct export_of global, struct values *result);
	struct memory (*memory)(struct export_of memory);
	bool takes_stand_ins;
};

/* Gets the driver's arguments, ended by NULL, and whether any request will hold an externref. */
const struct engine *engine_start(char **arguments, bool has_externrefs);

/* For the engine to call when its code calls one. False if the call is then to trap. */
bool call_stand_in(const struct stand_in *stand_in, uint64_t *arguments, uint64_t *result);

/* Answers the present request with a word other than `ok`, and a message of one line. */
void fail(const char *answer, const char *message);
/* For trouble that is not the engine's doing. */
_Noreturn void give_up(const char *what, const char *why);
/* The caller frees the data. */
struct memory read_whole_file(const char *path);
