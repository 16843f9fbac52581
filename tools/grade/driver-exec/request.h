/* What a driver is asked, a line for each: TAG VERB [WORDS]. See docs/drivers.md. */
#pragma once

#include "lib/session/session.h"
#include "lib/wrapper/wrapper.h"

enum verb { START, DESCRIBE, COMPILE, SAVE, INSTANTIATE, CALL, GET, HOST, FILL, EFFECTS };

static const char *const verbs[] = {
    [START] = "start", [DESCRIBE] = "describe",       [COMPILE] = "compile", [SAVE] = "save",
    [CALL] = "call",   [INSTANTIATE] = "instantiate", [GET] = "get",         [HOST] = "host",
    [FILL] = "fill",   [EFFECTS] = "effects",
};

/* Whose module a request concerns. */
enum subject { SCRIPT_MODULE, SPECTEST_MODULE, WRAPPER_MODULE, HOST_MODULE };

struct request {
	enum verb verb;
	enum subject subject;
};

/* All that one life of the driver is asked, but for `start`, which comes first. */
struct requests {
	/* A tag is this and the request's number. The engine cannot guess it. */
	char tag_prefix[sizeof "0123abcd."];
	LIST(struct request) list;
	struct text lines;
	bool has_externrefs;
};

struct requests requests_begin(void);
/* Begins a line, to which the caller adds words, each after a space. */
struct text *request_add(struct requests *requests, enum verb verb, enum subject subject);
void requests_write(const struct requests *requests, const char *path);
void requests_free(struct requests *requests);
