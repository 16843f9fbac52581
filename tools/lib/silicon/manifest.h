/* A corpus of instruction tests, and the results that are bound to it. See docs/silicon.md. */
#pragma once

#include "lib/base/digest.h"
#include "lib/base/json.h"
#include "lib/base/map.h"

#define MANIFEST_SCHEMA "gae-diff/corpus-manifest@1"
#define RESULTS_SCHEMA "gae-diff/results@1"
#define REPORT_SCHEMA "gae-diff/diff-report@1"

/* Tests whose ids differ only after this are cases of one instruction form. */
#define CASE_MARK '@'

struct test {
	const char *id;
	size_t line;
	json_t *entry;
};

struct manifest {
	const char *path;
	struct digest digest;
	json_t *root, *version;
	LIST(struct test) tests;
	struct map ids;
	const struct test *control; /* NULL if it has none */
};

struct manifest manifest_read(const char *path);
void require_control(const struct manifest *manifest);
/* Dies unless the object has a value for each test, and nothing else. */
void require_every_result(const struct manifest *manifest, const char *path, json_t *results);
/* The instruction form that a test is a case of. The caller frees it. */
char *form_of(const char *id);
/* The value with bit 0 of its first hexadecimal number flipped, or NULL if it has none. */
char *flip_bit_0(const char *value);
