/*
 * A program is some modules and calls of their functions. Code is written top down: each put_
 * function adds instructions that leave one value of the wanted type, or else nothing.
 *
 * Programs end because branches go forwards, loops count in a local that nothing else sets, and a
 * function calls only earlier ones, or itself to a fixed depth. One that has a reference calls
 * through none.
 */
#pragma once

#include "generate/lib/draw.h"
#include "lib/base/map.h"
#include "lib/base/record.h"
#include "lib/record/shape.h"
#include "lib/wasm/host/subtype.h"

/* Accesses mostly fall in the first bytes of memory, and now and then at the end of its page. */
enum { WINDOW = 64, END_WINDOW = 16, TABLE_SIZE = 8, ARRAY_SIZE = 8, MOST_TYPES = 16 };
/* A function that takes more makes no further calls. */
enum { MOST_STEPS = 3000 };
/* A longer one only gets its ending, since a compiler's time grows much faster than its length. */
enum { MOST_INSTRUCTIONS = 4000 };

struct types {
	wasm_type at[MOST_TYPES];
	uint32_t count;
};
#define LISTED(types) ((struct type_list){(types).at, (types).count})

struct function {
	uint32_t index; /* WASM_NONE until it is in the module */
	uint32_t type;  /* of one that has a reference, or else WASM_NONE */
	struct types params, results;
	bool is_imported, is_called;
	struct map features; /* with those of all that it calls */
	uint32_t effects;    /* in the same way */
	uint64_t steps;      /* about the most that one call takes */
	LIST(struct typed_value) constants;
};

static inline bool is_referable(const struct function *function)
{
	return function->type != WASM_NONE;
}

/* One module of a program. */
struct program {
	struct wasm_module *module;
	char name[30], label[40];          /* by which imports and actions name it */
	uint32_t defined_types;            /* so many come first, and are the same in every module */
	uint32_t walker;                   /* the function of digest.c, or WASM_NONE */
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
	uint32_t depth, nodes_left, exception_forms;
	uint64_t repeats; /* of the present place, in one call */
};

/* policy.c: the mix of one program. A feature is an instruction, a type, a form or a size. */
struct policy {
	LIST(wasm_type) types;
	uint32_t functions, depth, nodes, statements, params, locals, calls;
	uint32_t constant_percent, extreme_percent, form_percent;
	/* Each function is an operator or two on its own parameters, so that edge values reach them. */
	bool is_close_up;
	uint32_t proposals, modules;
	/* WABT's interpreter neither waits nor fences, and in 1.0.32 gives all memories one width. */
	bool is_for_wabt;
	bool has_table, has_references, has_idioms, has_host, shares_memory;
	struct map features; /* of the whole program, such as those limits */
};
extern struct policy policy;
#define HAS(proposal) (policy.proposals >> PROPOSAL_##proposal & 1)

void read_lessons(const char *path);
void read_finding(const char *shape_path);
void read_proposals(const char *path);
void draw_policy(void);
bool has_type(wasm_type type);
bool may_have(const struct operation *operation);
bool may_use(const char *feature);
void note_use(struct draft *draft, const char *feature);
/* Notes the use, if it may. */
bool try_use(struct draft *draft, const char *feature);
/* By chance, if it may. It is noted for the whole program. */
bool draw_feature(const char *feature, uint32_t percent);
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

/* types.c. It adds references to the policy's types, and gives the count of those it defined. */
uint32_t define_types(struct wasm_module *module);
/* A reference type that has values, or NO_TYPE. The lower bound may be BOTTOM_TYPE. */
wasm_type draw_between(struct wasm_module *module, wasm_type lower, wasm_type upper);
uint32_t draw_length(void);
/* A constant expression. */
void put_new(struct draft *draft, wasm_type type);

/* state.c. These give one that fits, which they add if need be. */
uint32_t draw_global(struct draft *draft, wasm_type type, bool is_mutable);
uint32_t draw_memory(struct draft *draft);
uint32_t draw_table(struct draft *draft, wasm_type type);
uint32_t draw_tag(struct draft *draft, struct type_list values);
uint32_t passive_data(struct draft *draft);
uint32_t passive_elements(struct draft *draft, wasm_type type);
wasm_type address_type(const struct draft *draft, enum wasm_kind kind, uint32_t index);
void declare_referable(struct program *program);

/* imports.c */
void import_from_host(struct program *program);
void import_from_module(struct program *program, const struct program *from, uint32_t percent);
void export_everything(struct program *program);

/* looks.c. Adds exports that show all the state, and to `looks` the actions that call them. */
void export_state(struct program *program, struct text *looks);
/* digest.c. Replaces the value on the stack with an i32. */
void put_digest(struct draft *draft, wasm_type type);

/* operators.c. With LOOSE, the bits of a NaN cannot show in what the value is used for. */
enum nan_bits { EXACT, LOOSE };
void choose_operators(void);
/* False if the program has none with that result, which is NO_TYPE for a store. */
bool put_operator(struct draft *draft, wasm_type result, enum nan_bits nans);
/* One of two operands and a result of this type, which neither traps nor makes a NaN. Or NULL. */
const struct operation *draw_plain_operator(wasm_type type);
/* Joins the two values on the stack, where draw_plain_operator has one for their type. */
void put_binary_operator(struct draft *draft, wasm_type type);
/* The text computes a float, and a NaN is then replaced. False if the program may not have that. */
bool try_arithmetic(struct draft *draft, wasm_type type, const char *text);
void put_address(struct draft *draft, wasm_type type, uint32_t width);

/* shuffles.c */
struct wasm_instruction draw_shuffle(void);

/* notation.c, which explains the text. A filling has what has been chosen for one use of it. */
struct filling {
	wasm_type types['Z' - 'A' + 1];
	uint32_t locals['z' - 'a' + 1]; /* each plus one */
	uint32_t target, source;        /* a memory, a table, a global or a tag */
	uint32_t label, count, field, shift;
	const char *shape;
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
/* An index that is out of bounds, but would not be if it were cut or wrapped. */
uint64_t far_away(wasm_type type);

/* forms.c, and the other tables of forms. Each ends with a zeroed row. */
enum gives {
	A_VALUE,
	A_NUMBER,
	AN_INTEGER,
	AN_I32,
	AN_I64,
	A_FLOAT,
	A_VECTOR,
	A_REFERENCE,
	NOTHING
};
struct form {
	const char *name;
	enum gives gives; /* a vector counts as a number */
	const char *text;
	/* Chooses what the form works on, or says that there is nothing fit. */
	bool (*choose)(struct draft *, struct filling *, uint32_t wish);
	uint32_t wish;
};
extern const struct form idioms[], reference_forms[], heap_forms[], exception_forms[];
#define COUNTED "{count} local.set(n:i32) "
#define COUNT_DOWN " local.get(n) i32.const(1) i32.sub local.tee(n) br_if(0) "
#define SELDOM "{i32} {i32} i32.eq "
#define FOUR(text) text " " text " " text " " text " "
bool choose_memory(struct draft *draft, struct filling *filling, uint32_t needs_data);
void choose_forms(void);
/* False if none fits. */
bool put_form(struct draft *draft, wasm_type type);

/* calls.c */
void inherit(struct function *caller, const struct function *callee, uint64_t repeats);
bool put_call(struct draft *draft, wasm_type type);
bool put_tail_call(struct draft *draft);
/* As a function's first code: statements, with a call of the function itself among them. */
void put_recursion(struct draft *draft);
void call_what_no_script_can(struct draft *draft);

/* function.c */
void put_expression(struct draft *draft, wasm_type type, enum nan_bits nans);
void put_values(struct draft *draft, const struct types *types);
void put_statements(struct draft *draft, uint32_t most);
void draw_signature(struct types *params, struct types *results, bool only_numbers);
void write_function(struct program *program, struct function *function);

/* draft.c */
struct types copy_types(struct wasm_types types);
struct function *new_function(void);
void clear_function(struct function *function);
/* By a script, which passes no references. */
bool is_invocable(const struct function *function);
void note_type(struct draft *draft, wasm_type type);
struct draft start_draft(struct program *program, struct function *function);
void finish_draft(struct draft *draft);
/* A function with that text for its code. */
uint32_t add_helper(struct program *program, struct types params, struct types results,
                    struct filling *filling, const char *text);

/* switches.c. Prints the comment that asks for some of those in the file, or nothing. */
void print_switches(const char *path, const char *cures_path, const char *engine);

/* program.c. Prints the script, and for each export a record of its features. */
void print_program(uint64_t number, FILE *uses);
