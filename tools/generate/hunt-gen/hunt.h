/*
 * A program is a module and calls of its functions. Code is written top down as folded text: each
 * put_ function adds instructions that leave one value of the wanted type, or else nothing.
 *
 * Programs end because branches go forwards, loops count down a local that nothing else sets, and
 * a function calls only earlier ones.
 */
#pragma once

#include "generate/lib/draw.h"
#include "lib/base/map.h"
#include "lib/script/literal.h"
#include "lib/wasm/host/operator.h"

/* Accesses mostly fall in the first bytes of memory, and now and then at the end of its page. */
enum { WINDOW = 64, PAGE_END = 65536, END_WINDOW = 16, TABLE_SIZE = 6, MOST_TABLED = 3 };

struct types {
	enum value_type *at;
	size_t count, capacity;
};

struct function {
	struct types params, results;
	struct map features; /* with those of all that it calls */
	uint64_t steps;      /* about the most that one call takes */
	bool writes_state;
	LIST(struct typed_value) constants;
};

struct label {
	uint32_t number;
	bool is_loop;
	enum value_type type; /* or NO_VALUE */
};

struct variable {
	enum value_type type;
	bool is_counter;
};

struct program {
	LIST(struct function *) functions; /* those that are finished */
	struct types globals;
	size_t tabled; /* so many of the first functions are in the table */
};

/* A function that is being written. */
struct draft {
	struct program *program;
	struct function *function;
	struct text code;
	LIST(struct variable) variables; /* its parameters, and then its locals */
	LIST(struct label) labels;       /* the innermost last */
	uint32_t labels_made, depth, nodes_left;
	uint64_t repeats; /* of the present place, in one call */
	bool has_scratch[NUMERIC_TYPES], has_exit;
};

/* policy.c: the mix of one program. A feature is an instruction, a type, a form or a size. */
struct policy {
	struct types types;
	uint32_t functions, depth, nodes, statements, params, locals, calls;
	uint32_t constant_percent, extreme_percent, form_percent;
	/* Each function is an operator or two on its own parameters, so that edge values reach them. */
	bool is_close_up;
	struct map sizes; /* those limits, as features */
};
extern struct policy policy;

void read_lessons(const char *path);
void read_finding(const char *shape_path);
void draw_policy(void);
/* Whether this program may have each of these features, which have spaces between. */
bool may_use(const char *features);
void note_use(struct draft *draft, const char *features);
/* How often this program has it, beside others of its kind: 0 for never. */
uint32_t weight_of(const char *feature);
enum value_type draw_type(void);
/* One that the program may have in this role, such as "param". */
enum value_type draw_type_for(const char *role);
/* As in "select:i64". It lasts until exit. */
const char *typed(const char *feature, enum value_type type);

/* leaves.c */
struct typed_value draw_constant(const struct function *function, enum value_type type);
/* A float with the other sign, or an integer with each bit flipped. */
struct typed_value opposite(struct typed_value value);
void put_number(struct draft *draft, struct typed_value value);
bool has_variable(const struct draft *draft, enum value_type type);
void add_parameter(struct draft *draft, enum value_type type);
void put_leaf(struct draft *draft, enum value_type type);
/* These print the name of one of that type, which they make if need be. */
void put_settable_local(struct draft *draft, enum value_type type);
void put_global(struct draft *draft, enum value_type type);

/* operators.c. With LOOSE, the bits of a NaN cannot show in what the value is used for. */
enum nan_bits { EXACT, LOOSE };
void choose_operators(void);
/* False if the program has none with that result, which is NO_VALUE for a store. */
bool put_operator(struct draft *draft, enum value_type result, enum nan_bits nans);
/* One of two operands and a result of this type, which neither traps nor makes a NaN. Or NULL. */
const char *draw_plain_operator(enum value_type type);
void put_address(struct draft *draft, uint32_t width);

/* forms.c. False if none fits. */
bool put_form(struct draft *draft, enum value_type type);

/* calls.c */
bool put_call(struct draft *draft, enum value_type type);
void put_types(struct text *out, const char *keyword, struct types types);

/* function.c */
void put_expression(struct draft *draft, enum value_type type, enum nan_bits nans);
void put_statements(struct draft *draft, uint32_t most);
void put_results(struct draft *draft);
void add_function(struct program *program, const char *export, struct text *out);

/* program.c. Prints the script, and for each export a record of its features. */
void print_program(uint64_t number, FILE *uses);
