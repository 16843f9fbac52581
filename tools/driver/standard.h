/* An engine for any library that has the standard C API. It passes i32, i64, f32 and f64. */
#pragma once

#include "driver/driver.h"
#include "driver/wasm-c-api.h"

/* What the standard leaves to each library. All but `describe` may be NULL. */
struct dialect {
	const char *(*describe)(void);
	/* The API gives no reason for a refusal. This may find one, and must call `fail`. */
	void (*refuse)(const wasm_byte_vec_t *binary);
	/* Calls `fail` for the message of a wasm_trap_t, which may stand for some other failure. */
	void (*read_trap)(const char *message, bool is_instantiating);
	/* Calls `fail` when there is neither an instance nor a trap, which is otherwise a link error.
	 */
	void (*explain_no_instance)(void);
};

const struct engine *standard_engine(wasm_engine_t *library, struct dialect dialect);
wasm_functype_t *type_of_stand_in(const struct stand_in *stand_in);
/* Frees the bytes, and returns them as a string, which the caller frees. */
char *string_from(wasm_byte_vec_t *bytes);
