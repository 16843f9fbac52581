/* Builds, edits and writes modules. */
#pragma once

#include "lib/wasm/host/code.h"
#include "lib/wasm/host/proposal.h"

struct type_list {
	const wasm_type *at;
	uint32_t count;
};
#define TYPES(...)                                                                                 \
	((struct type_list){(wasm_type[]){__VA_ARGS__}, COUNT(((wasm_type[]){__VA_ARGS__}))})
#define NO_TYPES ((struct type_list){0})

static inline struct type_list exact_types(struct wasm_types types)
{
	return (struct type_list){types.exact, types.count};
}

/* An empty one. */
struct wasm_module *module_new(void);
/* It owns a copy of the binary. NULL if that cannot be read to its end. */
struct wasm_module *module_read(struct bytes binary);
void module_free(struct wasm_module *module);
/* The caller frees the data. */
struct text module_write(const struct wasm_module *module);

/* A copy that the module owns. */
struct bytes module_keep(struct wasm_module *module, struct bytes bytes);
/* The same for code, with an `end` added. It frees and empties the text. */
struct bytes module_keep_code(struct wasm_module *module, struct text *code);
/* A copy of code in which each instruction has been through `change`. No code stays no code. */
typedef void instruction_changer(struct wasm_instruction *instruction, void *context);
struct bytes module_change_code(struct wasm_module *module, struct bytes code,
                                instruction_changer *change, void *context);
struct wasm_types module_keep_types(struct wasm_module *module, struct type_list types);

/* Each adds at the end, so that no index moves, and gives the new index. */

/* Or finds one that is the same, and is final and in no group. */
uint32_t add_signature(struct wasm_module *module, struct type_list params,
                       struct type_list results);
/* Of the entity's types, only the exact one need be set. A limit needs its maximum, or UINT64_MAX.
 */
uint32_t add_entity(struct wasm_module *module, enum wasm_kind kind, struct wasm_entity entity);
/* The module must not yet define any of that kind. */
uint32_t add_import(struct wasm_module *module, struct bytes from, struct bytes name,
                    enum wasm_kind kind, struct wasm_entity entity);
/* It takes the code as module_keep_code does. With NULL, the body is left to be set. */
uint32_t add_function(struct wasm_module *module, struct type_list params, struct type_list results,
                      struct text *code);
/* A mutable one. */
uint32_t add_global(struct wasm_module *module, wasm_type type, struct value bits);
uint32_t add_local(struct wasm_module *module, uint32_t function, wasm_type type);
void add_export(struct wasm_module *module, struct bytes name, enum wasm_kind kind, uint32_t index);

/* Of the code of its functions: all that any instruction may do, and whether it has this one. */
uint32_t effects_in(const struct wasm_module *module);
bool has_instruction(const struct wasm_module *module, uint32_t opcode);

/* With the parameters, and at most UINT32_MAX. */
uint32_t count_locals(const struct wasm_module *module, uint32_t function);
/* NO_TYPE past the last. */
wasm_type type_of_local(const struct wasm_module *module, uint32_t function, uint64_t local);
