#pragma once

#include "generate/lib/draw.h"
#include "lib/script/assertion.h"
#include "lib/script/literal.h"
#include "lib/wasm/host/operation.h"

/* script.c: what is written. Functions and actions gather until their module ends. */
void add_fields(const char *text);
/* The numbers of the actions whose NaNs are open, one to a line. */
extern struct text open_actions;
void add_action(const char *export, const struct typed_value *arguments, size_t count,
                enum nans nans);
void end_module(void);

/* operations.c */
struct scalar {
	const char *name;
	enum value_type in, out;
	uint32_t operands;
	enum nans nans;
};
/* The operation with this index, or NULL past the last. */
const struct scalar *scalar_at(size_t index);

/* contexts.c: a function body, to be filled in with each operation. See template.c. */
struct context {
	const char *name, *body;
	const char *locals, *fields; /* of the function, and of its module */
	const char *result;          /* a type, unless it is the operation's */
	enum { EVERY_OPERATION, BINARY_OPERATIONS, BINARY_ON_INTEGERS, ONE_OF_EACH_TYPE } scope;
	enum { BY_SIZE, BY_EDGE, BY_FOLLOWER } variants;
	uint32_t sizes[10];
	uint32_t one_in; /* each operation gets only this share of the variants */
	enum { AS_VALUES, AS_ADDRESSES, AS_CONSTANTS } operands; /* how a function gets them */
};
const struct context *context_at(size_t index);

/* template.c */
struct filling {
	const struct scalar *operation, *follower;
	enum value_type parameter; /* which is i32 for an i64 that is to be widened */
	uint32_t size;
	struct typed_value edge;
};
void fill_in(struct text *out, const char *template, const struct filling *filling);

/* Each writes a script. */
void write_crossing(const struct context *context);
void write_loads(void);
void write_stores(void);
void write_bounds(void);
void write_direct_calls(void);
void write_indirect_calls(void);

/* A memory, and a function "fill" that gives each word its own value. None is part of a NaN. */
extern const char filled_memory[];
