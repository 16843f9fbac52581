/* What this driver uses of wasmtime's own API, whose headers do not come with the library. */
#pragma once

#include "driver/standard.h"

typedef struct wasmtime_error wasmtime_error_t;
typedef struct wasmtime_module wasmtime_module_t;

wasmtime_error_t *wasmtime_module_new(wasm_engine_t *engine, const char *binary, size_t size,
                                      wasmtime_module_t **out);
void wasmtime_module_delete(wasmtime_module_t *module);
void wasmtime_error_message(const wasmtime_error_t *error, wasm_byte_vec_t *out);
void wasmtime_error_delete(wasmtime_error_t *error);

/* config.c */
struct release {
	char name[256];
	uint32_t major;
};
struct release find_release(void);
/* Among the settings, this comes before those that the user gave. */
#define USER_FLAGS "--"
/* Gives up, naming the setting at fault, unless wasmtime compiles with them all. */
void check_settings(uint32_t major, char **settings);
/* Each is NAME=NUMBER, target=TRIPLE or cranelift.NAME=VALUE. They are applied in order. */
wasm_engine_t *configure(uint32_t major, char *const *settings, char *const *more_settings);
const char *back_end_of(uint32_t major, char *const *settings);

/* driver.c */
void read_trap(const char *message, bool is_instantiating);
/* Frees the error. */
void refuse_for(wasmtime_error_t *error);

/* externrefs.c */
const struct engine *engine_with_externrefs(wasm_engine_t *library, uint32_t major);
