/*
 * A program is a module and calls of its functions. Code is written top down: each put_ function
 * adds instructions that leave one value of the wanted type, or else nothing.
 *
 * Programs end because branches go forwards, loops count in a local that nothing else sets, and a
 * function calls only earlier ones. One that has a reference calls through none.
 */
#pragma once

#include "generate/lib/draw.h"
#include "lib/base/map.h"
#include "lib/base/record.h"
#include "lib/record/shape.h"
#include "lib/wasm/host/subtype.h"

/* Accesses mostly fall in the first bytes of memory, and now and then at the end of its page. */
enum { WINDOW = 64, END_WINDOW = 16, TABLE_SIZE = 6, MOST_TYPES = 16 };

struct types {
	wasm_type at[MOST_TYPES];
	uint32_t count;
};
#define LISTED(types) ((struct type_list){(types).at, (types).count})

struct function {
	uint32_t index; /* WASM_NONE until it is in the module */
	struct types params, results;
	bool is_referable;
	struct map features; /* with those of all that it calls */
	uint32_t effects;    /* in the same way */
	uint64_t steps;      /* about the most that one call takes */
	LIST(struct typed_value) constants;
};

struct program {
	struct wasm_module *module;
	LIST(struct function *) functions; /* those that are finished */
	LIST(struct function *) referable; /* each has the slot of its place here, in a table */
};

struct label {
	bool is_loop;
	struct types values;
	uint64_t outer_repeats;
};

/* A counter is set only by its loop. What is hidden is also read only by the form that holds it. */
enum role { PARAMETER, LOCAL, COUNTER, HIDDEN };

struct variable {
	wasm_type type;
	enum role role;
	bool is_held;
};

/* A function that is being written. */
struct draft {
	struct program *program;
	struct function *function;
	LIST(struct wasm_instruction) code; /* which names a variable by its place in the next list */
	LIST(struct variable) variables;
	LIST(struct label) labels; /* the innermost last */
	uint32_t depth, nodes_left;
	uint64_t repeats; /* of the present place, in one call */
};

/* policy.c: the mix of one program. A feature is an instruction, a type, a form or a size. */
struct policy {
	LIST(wasm_type) types;
	uint32_t functions, depth, nodes, statements, params, locals, calls;
	uint32_t constant_percent, extreme_percent, form_percent;
	/* Each function is an operator or two on its own parameters, so that edge values reach them. */
	bool is_close_up;
	struct map features; /* of the whole program, such as those limits */
};
extern struct policy policy;

void read_lessons(const char *path);
void read_finding(const char *shape_path);
void draw_policy(void);
bool may_use(const char *feature);
void note_use(struct draft *draft, const char *feature);
/* Notes the use, if it may. */
bool try_use(struct draft *draft, const char *feature);
/* How often this program has it, beside others of its kind: 0 for never. */
uint32_t weight_of(const char *feature);
wasm_type draw_type(void);
/* One that the program may have in this role, such as "param". */
wasm_type draw_type_for(const char *role);
/* As in "select:i64". It lasts until exit. */
const char *typed(const char *feature, wasm_type type);

/* constants.c */
struct typed_value draw_constant(const struct function *function, wasm_type type);
/* A float with the other sign, or an integer with each bit flipped. */
struct typed_value opposite(struct typed_value value);
void put_number(struct draft *draft, wasm_type type, uint64_t bits);
void put_any_constant(struct draft *draft, wasm_type type);

/* variables.c. These give one of that type, which they make if need be. */
uint32_t add_variable(struct draft *draft, wasm_type type, enum role role);
uint32_t draw_settable_local(struct draft *draft, wasm_type type);
uint32_t hold_hidden_local(struct draft *draft, wasm_type type);
bool has_variable(const struct draft *draft, wasm_type type);
void put_leaf(struct draft *draft, wasm_type type);

/* state.c. So do these. */
uint32_t draw_global(struct draft *draft, wasm_type type);
uint32_t draw_memory(struct draft *draft);
uint32_t draw_table(struct draft *draft);
uint32_t passive_data(struct draft *draft);
/* Adds exports that show all the state, and to `looks` the actions that call them. */
void export_state(struct program *program, struct text *looks);

/* operators.c. With LOOSE, the bits of a NaN cannot show in what the value is used for. */
enum nan_bits { EXACT, LOOSE };
void choose_operators(void);
/* False if the program has none with that result, which is NO_TYPE for a store. */
bool put_operator(struct draft *draft, wasm_type result, enum nan_bits nans);
/* One of two operands and a result of this type, which neither traps nor makes a NaN. Or NULL. */
const struct operation *draw_plain_operator(wasm_type type);
void put_address(struct draft *draft, wasm_type type, uint32_t width);

/* notation.c, which explains the text. A filling has what has been chosen for one use of it. */
struct filling {
	wasm_type types['Z' - 'A' + 1];
	uint32_t locals['z' - 'a' + 1]; /* each plus one */
	uint32_t target;                /* a memory or a table */
	uint32_t label, count;
};
#define TYPE(filling, letter) (filling)->types[(letter) - 'A']
#define WITH_TYPE(type) (&(struct filling){.types['T' - 'A'] = (type)})
/* Whether the program may have the instructions of the text. */
bool may_write(const struct filling *filling, const char *text);
void put_text(struct draft *draft, struct filling *filling, const char *text);
/* If it may. */
bool try_text(struct draft *draft, wasm_type type, const char *text);
#define PUT_OP(draft, ...) put_instruction(draft, INSTRUCTION(__VA_ARGS__))
void put_instruction(struct draft *draft, struct wasm_instruction instruction);

/* holes.c. False if there is no such hole. */
bool fill_hole(struct draft *draft, struct filling *filling, const char *name, wasm_type type);

/* forms.c. False if none fits. */
void choose_forms(void);
bool put_form(struct draft *draft, wasm_type type);

/* calls.c */
bool put_call(struct draft *draft, wasm_type type);

/* function.c */
void put_expression(struct draft *draft, wasm_type type, enum nan_bits nans);
void put_values(struct draft *draft, const struct types *types);
void put_statements(struct draft *draft, uint32_t most);
struct function *draw_signature(void);
void write_function(struct program *program, struct function *function);
/* With the type T, an optional parameter, and that text for its code. */
uint32_t add_getter(struct program *program, wasm_type param, struct filling *filling,
                    const char *text);

/* program.c. Prints the script, and for each export a record of its features. */
void print_program(uint64_t number, FILE *uses);
