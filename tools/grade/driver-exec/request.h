/* What a driver is asked, a line for each: TAG VERB [WORDS]. See docs/drivers.md. */
#pragma once

#include "grade/driver-exec/driver.h"

enum verb {
	START,
	DESCRIBE,
	COMPILE,
	SAVE,
	INSTANTIATE,
	CALL,
	GET,
	HOST,
	SIZE,
	READ,
	FILL,
	RESUME,
	ABORT,
	THROW,
};

static const char *const verbs[] = {
    [START] = "start", [DESCRIBE] = "describe", [COMPILE] = "compile",
    [SAVE] = "save",   [CALL] = "call",         [INSTANTIATE] = "instantiate",
    [GET] = "get",     [HOST] = "host",         [SIZE] = "size",
    [READ] = "read",   [FILL] = "fill",         [RESUME] = "resume",
    [ABORT] = "abort", [THROW] = "throw",
};

struct request {
	enum verb verb;
	enum role role; /* whose module it concerns */
	const struct step *step;
	bool is_warm_up;
	struct text words; /* each after a space */
};

/* What one process of the driver is to be asked. */
struct requests {
	const struct driver *driver;
	LIST(struct request) list;
	bool has_externrefs, has_hosts;
	/* For those that are added next. */
	const struct step *step;
	bool is_warm_up;
};

/* A warm-up has instances of its own, whose numbers are this much higher. */
uint32_t number_shift(const struct driver *driver, bool is_warm_up);

/* Begins a request, to which the others add words. */
struct text *request_add(struct requests *requests, enum verb verb, enum role role);
void request_add_instance(struct requests *requests, uint32_t number);
void request_add_export(struct requests *requests, uint32_t instance, uint32_t export);
void request_add_types(struct requests *requests, struct wasm_types types);
void request_add_types_of_words(struct requests *requests, struct words words);
void requests_free(struct requests *requests);

/* Adds a value as a request spells it. A reference must be a word already. */
void put_numbers(struct text *line, struct typed_value value);
