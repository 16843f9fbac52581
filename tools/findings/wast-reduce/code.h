/*
 * What the nodes of a tree mean. Code is taken to be folded and to use names, as a disassembler can
 * print it. Other code is only edited less well: the oracle has the last word on what is valid.
 */
#pragma once

#include "findings/wast-reduce/tree.h"
#include "lib/wasm/host/operator.h"

#define BLOCKS "block loop if try try_table"
#define SEQUENCES "func block loop then else do catch catch_all try_table"
#define CONSTANTS "i32.const i64.const f32.const f64.const v128.const ref.null"
#define ACTIONS "invoke get fill effects"
#define CALLS "call return_call"

/* The $name that a list starts with, or NULL. */
const char *name_of(const struct node *list);
/* Whether this atom uses a name, and does not declare it. */
bool is_mention(const struct node *atom);
size_t count_mentions(struct node *top, const char *name);
/* A field of the node's module, or what such a field imports. NULL if there is none. */
struct node *find_field(const struct node *node, const char *keyword, const char *name);
/* The parameter or local that an instruction names, or NULL. */
struct node *find_local(const struct node *instruction);
/* The function that an action invokes or an instruction calls, or NULL. */
struct node *callee_of(const struct node *node);
/* NULL if there is none. */
struct node *module_of_action(const struct node *action);
/* Whether every name that is used has a declaration, and every action its export. */
bool is_closed(struct node *script);

bool is_instruction(const struct node *node);
/* The lists among the children of an action or a plain instruction. NULL past the last. */
struct node *operand_at(const struct node *node, size_t index);
size_t count_operands(const struct node *node);
/* Where a function's locals end, or a block's type. */
size_t body_start(const struct node *sequence);

/* The types in a node's lists of one kind, such as "param". NO_VALUE past the last. */
enum value_type declared_type(const struct node *node, const char *keyword, size_t index);
size_t count_declared(const struct node *node, const char *keyword);

/* What an instruction, with all that is folded into it, does to the stack. */
struct stack_effect {
	bool is_known;
	size_t takes, gives;
	enum value_type type; /* of its first result */
};
struct stack_effect effect_of(const struct node *instruction);
/* The most operands that an instruction may have folded into it. */
#define UNKNOWN_COUNT SIZE_MAX
size_t count_foldable(const struct node *instruction);
/* The type of an instruction that takes nothing and gives one number or vector; or NO_VALUE. */
enum value_type type_of(const struct node *node);

/* Whether a memory or a table has 64-bit addresses. NULL has not. */
bool is_wide(const struct node *memory);
