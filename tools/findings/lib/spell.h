/* Spells the entries of an excerpt as a script has them. */
#pragma once

#include "findings/lib/excerpt.h"

/* The registrations that must come before a module. Gives their count. */
size_t put_registrations(struct text *out, const struct excerpt *excerpt,
                         const struct entry *module);
/* `(module` and the words that follow it. The fields, and the closing parenthesis, are the
 * caller's. */
void put_module_head(struct text *out, const struct excerpt *excerpt, const struct entry *module);
void put_binary_fields(struct text *out, struct bytes binary);
void put_action(struct text *out, const struct excerpt *excerpt, const struct entry *action);
void put_field(struct text *out, const char *field);

/* What an action takes and gives. Only null references need it. It lasts until the next call. */
struct wasm_signature signature_of_action(const struct excerpt *excerpt, const struct entry *action,
                                          const char *values);
/* The export that an action names, or NULL. */
const struct wasm_export *export_of_action(const struct wasm_module *module,
                                           const struct entry *action);
