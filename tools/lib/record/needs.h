/*
 * What directives need of a compiler: instructions, types and parts of a module, each known by
 * name. A record is: needs script count own earlier
 */
#pragma once

#include "lib/base/record.h"

/* A directive counts under the last of these that it needs. */
enum feature {
	FEATURE_CORE,
	FEATURE_MEMORY,
	FEATURE_FLOATS,
	FEATURE_INDIRECT_CALLS,
	FEATURE_SIGN_EXTENSION,
	FEATURE_SATURATION,
	FEATURE_MULTI_VALUE,
	FEATURE_BULK_MEMORY,
	FEATURE_REFERENCES,
	FEATURE_SIMD,
	FEATURE_EXTENDED_CONSTANTS,
	FEATURE_TAIL_CALLS,
	FEATURE_MULTI_MEMORY,
	FEATURE_MEMORY64,
	FEATURE_RELAXED_SIMD,
	FEATURE_TYPED_FUNCTIONS,
	FEATURE_GC,
	FEATURE_EXCEPTIONS,
	FEATURE_THREADS,
	FEATURE_PROPOSALS,
	FEATURE_UNKNOWN,
	FEATURE_VALIDATION,
	FEATURES,
};

extern const char *const feature_titles[FEATURES];

struct need {
	const char *name;
	const char *family; /* of needs that a compiler tends to lack together */
	enum feature feature;
	bool reads_state, writes_state;
};

/* Needs are numbered as they are met. WebAssembly has some six hundred. */
enum { MAX_NEEDS = 1024 };
struct need_set {
	uint64_t bits[MAX_NEEDS / 64];
};

const struct need *need_numbered(size_t number);
/* The first need in the set from that number on, or MAX_NEEDS. */
size_t next_need(const struct need_set *set, size_t number);
#define FOR_EACH_NEED(number, set)                                                                 \
	for (size_t number = next_need(set, 0); number < MAX_NEEDS; number = next_need(set, number + 1))

bool has_need(const struct need_set *set, size_t number);
/* A name that is no need is passed over. */
void add_need(struct need_set *set, const char *name);
/* True if the set has grown. */
bool add_needs(struct need_set *set, const struct need_set *more);

/* Of `count` directives in a row. A script's records come in its order. */
struct needs_record {
	const char *script;
	uint32_t count;
	struct need_set own, earlier; /* for the directive itself, and for the state that it reads */
};

/* Of the reader's current record. The script's name borrows its buffer. */
struct needs_record needs_read(const struct reader *in);
void needs_write(FILE *out, const struct needs_record *record);
