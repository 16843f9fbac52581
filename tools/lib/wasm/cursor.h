/* Reads the binary format's numbers, vectors and types. Shared with the code on the target. */
#pragma once

#include "lib/base/bytes.h"
#include "lib/wasm/type.h"

/* After a failure a cursor stays at its end and yields zeros, so that callers may check once. */
struct cursor {
	const uint8_t *at, *end;
	bool failed;
};

struct cursor cursor_over(struct bytes bytes);
void cursor_fail(struct cursor *in);
uint8_t cursor_byte(struct cursor *in);
/* Takes the next byte if it is this one. */
bool cursor_accept(struct cursor *in, uint8_t byte);
struct bytes cursor_take(struct cursor *in, uint64_t size);
struct bytes cursor_since(const struct cursor *in, const uint8_t *start);
uint64_t cursor_unsigned(struct cursor *in);
int64_t cursor_signed(struct cursor *in);
/* A number that is below the limit. */
uint32_t cursor_index(struct cursor *in, uint32_t limit);
/* The length of a vector, which cannot exceed the bytes that are left. */
uint32_t cursor_count(struct cursor *in);
struct bytes cursor_sized(struct cursor *in);

/* A heap type is read as the nullable reference to it. */
wasm_type cursor_heap_type(struct cursor *in);
wasm_type cursor_type(struct cursor *in);
