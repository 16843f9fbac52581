/*
 * A driver in C. main.c reads the requests and prints the answers, which docs/drivers.md describes.
 * The engine's own file defines engine_start.
 */
#pragma once

#include "lib/base/bytes.h"
#include "lib/wasm/value.h"

/* A number, or a reference's word, is in the low bits of `low`. A vector fills both halves. */
struct values {
	size_t count;
	enum value_type *types;
	struct value *at;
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

/* A function of a host. Its calls are passed on to wastgate. */
struct stand_in {
	uint32_t host, import;
	struct values params, results;
	struct stand_in *next;
};

/* The answer to each is `ok`, unless it calls `fail`. Any may be called within relay_import. */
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

/* Between an engine's own array of values and ours, which come with their count and their types. */
struct conversion {
	void (*load)(const void *from, struct values *values);
	void (*store)(void *to, const struct values *values);
};

/* For the engine to call when its code calls a stand-in. False if that call is then to trap. */
bool relay_import(const struct stand_in *stand_in, struct conversion conversion,
                  const void *arguments, void *results);
/* An engine that can give an instance's memory while its start function runs may say so by this. */
void instance_is_reachable(uint32_t number, void *instance);

/* Answers the present request with a word other than `ok`, and a message of one line. */
void fail(const char *answer, const char *message);
/* For trouble that is not the engine's doing. */
_Noreturn void give_up(const char *what, const char *why);
/* The caller frees the data. */
struct memory read_whole_file(const char *path);
