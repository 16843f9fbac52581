/* A module that is being rewritten. Helpers and globals are added at the end, so no index moves. */
#pragma once

#include "blame/oracle-consult/choices.h"
#include "lib/base/map.h"
#include "lib/wasm/host/encode.h"

/* Each is a mutable i32 that starts as 0. */
enum added_global { GROWS_SO_FAR, GROW_IS_REFUSED, DEPTH_OF_CALLER, ADDED_GLOBALS };

struct rewriter {
	const struct wasm_module *module;
	struct choices choices;
	struct vector types, functions, bodies; /* of the helpers */
	struct map helpers;
	uint32_t nan_sites;
	uint32_t
	    locals; /* of the function in hand, and so the index of the added one: its caller's depth */
};

void emit(struct text *code, uint32_t opcode);
void emit_indexed(struct text *code, uint32_t opcode, uint32_t index);
void emit_constant(struct text *code, uint32_t opcode, int64_t value);
void emit_global(const struct rewriter *rewriter, struct text *code, uint32_t opcode,
                 enum added_global global);
/* Types are their codes in the binary format. The body has its locals but no `end`, and is freed.
 */
void emit_helper_call(struct rewriter *rewriter, struct text *code, const char *params,
                      const char *results, struct text *body);

/* sites.c */
unsigned site_of(uint32_t opcode);
void emit_entry(struct rewriter *rewriter, struct text *code);
void emit_site(struct rewriter *rewriter, struct text *code, struct wasm_instruction instruction,
               struct bytes encoded);
