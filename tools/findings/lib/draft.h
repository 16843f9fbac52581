/* A copy of a script that is being edited, with one module and one of its functions at hand. */
#pragma once

#include "findings/lib/body.h"
#include "findings/lib/spell.h"
#include "lib/record/value.h"
#include "lib/wasm/host/parts.h"

struct draft {
	struct excerpt script;
	uint32_t number;            /* of the module's entry */
	struct wasm_module *module; /* or NULL */
	struct body body;
	bool has_changed; /* since the module was read */
};

/* Each is false if there is no such thing, or it cannot be read. */
bool open_module(struct draft *draft, uint32_t number);
bool open_function(struct draft *draft, uint32_t function);
/* Writes the module back into the script. False if its code is no longer well typed. */
bool close_module(struct draft *draft);

/* All that any instruction of its modules may do. */
uint32_t effects_of_script(const struct excerpt *script);
/* Whether this entry invokes that function of the open module. */
bool invokes(const struct draft *draft, const struct entry *entry, uint32_t function);
typedef LIST(struct typed_value) value_list;
/* The caller frees the list, or gives it to set_arguments, which does. */
value_list arguments_of(const struct entry *action);
void set_arguments(struct entry *action, value_list arguments);

/* The old signature goes too, if nothing else needs it. That may renumber the types. */
void set_signature(struct wasm_module *module, uint32_t function, struct type_list params,
                   struct type_list results);
/* With the open function, whose locals move up. Gives its index. */
uint32_t add_parameter(struct body *body, wasm_type type);
/* The same list, which the module owns, without one type. */
struct type_list without_type(struct wasm_module *module, struct type_list types, uint32_t index);

bool is_constant(const struct operation *operation);
/* Of the type ANYREF if it is not a number's or a vector's. */
struct typed_value value_of_constant(struct wasm_instruction instruction);
