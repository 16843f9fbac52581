/* Calls with many mixed arguments. Each callee returns one, so a failure names the one misplaced.
 */
#include "generate/stress-gen/stress.h"

enum { MOST_PARAMETERS = 20 };

/* A letter for each type, in the order of enum value_type. */
static const char letters[] = "iIfF";

/* clang-format off */
static const char *const signatures[] = {
	"i", "I", "f", "F", "ii", "iI", "Ii", "II", "if", "fi", "fF", "Ff", "IF",
	"iii", "iiI", "iIi", "Iii", "IiI", "III", "fFf", "iiii", "iiiI", "iIiI", "ifIF",
	"iiiii", "iiiiI", "iiiIi", "IIIII", "iiiiii", "iiiiiI", "iiiiiiii", "IiIiIiIi", "FfIiFfIi",
	"iiiiiiiii", "iiiiiiiiIi", "fffffffff", "FFFFFFFFF", "iiiiiiiiiiii", "fFfFfFfFfFfF",
	"ifIFifIFifIFifIFifIF",
};
/* clang-format on */

/* Each lacks a constant and its last parenthesis. */
static const char *const from_z[] = {
    [I32] = "(i32.xor (local.get $z) ",
    [I64] = "(i64.add (i64.extend_i32_u (local.get $z)) ",
    [F32] = "(f32.add (f32.convert_i32_s (local.get $z)) ",
    [F64] = "(f64.add (f64.convert_i32_s (local.get $z)) ",
};

struct callee {
	const char *signature;
	size_t count, returned;
	bool is_indirect;
};

static enum value_type type_at(const struct callee *callee, size_t index)
{
	return (enum value_type)(strchr(letters, callee->signature[index]) - letters);
}

static void put_type(struct text *out, const struct callee *callee, bool is_reversed)
{
	text_put(out, "(param");
	for (size_t i = 0; i < callee->count; i++)
		text_printf(out, " %s",
		            type_name(type_at(callee, is_reversed ? callee->count - 1 - i : i)));
	text_printf(out, ") (result %s)", type_name(type_at(callee, callee->returned)));
}

static void end_call(struct text *out, const struct callee *callee)
{
	if (callee->is_indirect) {
		text_put(out, " (call_indirect ");
		put_type(out, callee, false);
		text_printf(out, " (i32.const %zu)))", callee->returned);
	} else {
		text_printf(out, " (call %zu))", callee->returned);
	}
}

/* Returns its name. */
static char *start_function(struct text *out, const struct callee *callee, const char *kind)
{
	char *name = format("%s %s %zu", kind, callee->signature, callee->returned);
	text_printf(out, "(func (export \"%s\") ", name);
	seed_with(name);
	return name;
}

static void end_function(struct text *out, char *name, const enum value_type *types, size_t count)
{
	struct typed_value arguments[MOST_PARAMETERS];
	add_fields(out->data);
	for (size_t call = 0; call < 2; call++) {
		for (size_t i = 0; i < count; i++)
			arguments[i] = draw_ordinary(types[i]);
		add_action(name, arguments, count, EXACT_NANS);
	}
	free(out->data);
	free(name);
}

static void add_callee(const struct callee *callee)
{
	struct text text = {0};
	enum value_type types[MOST_PARAMETERS];
	char *name = start_function(&text, callee, "callee");
	put_type(&text, callee, false);
	text_printf(&text, " (local.get %zu))", callee->returned);
	for (size_t i = 0; i < callee->count; i++)
		types[i] = type_at(callee, i);
	end_function(&text, name, types, callee->count);
}

static void add_computing_caller(const struct callee *callee)
{
	struct text text = {0};
	char *name = start_function(&text, callee, "computed");
	text_printf(&text, "(param $z i32) (result %s)\n   ",
	            type_name(type_at(callee, callee->returned)));
	for (size_t i = 0; i < callee->count; i++) {
		bool is_computed = i % 2 == 0;
		text_printf(&text, " %s", is_computed ? from_z[type_at(callee, i)] : "");
		put_constant(&text, draw_ordinary(type_at(callee, i)));
		text_put(&text, is_computed ? ")" : "");
	}
	end_call(&text, callee);
	end_function(&text, name, (enum value_type[]){I32}, 1);
}

/* Moving registers into the opposite order goes round in cycles. */
static void add_reversing_caller(const struct callee *callee)
{
	struct text text = {0};
	enum value_type types[MOST_PARAMETERS];
	char *name = start_function(&text, callee, "reversed");
	put_type(&text, callee, true);
	text_put(&text, "\n   ");
	for (size_t i = callee->count; i--;) {
		text_printf(&text, " (local.get %zu)", i);
		types[i] = type_at(callee, callee->count - 1 - i);
	}
	end_call(&text, callee);
	end_function(&text, name, types, callee->count);
}

static void add_table(size_t count)
{
	struct text text = {0};
	text_put(&text, "(table funcref (elem");
	for (size_t i = 0; i < count; i++)
		text_printf(&text, " %zu", i);
	text_put(&text, "))");
	add_fields(text.data);
	free(text.data);
}

static void write_calls(bool is_indirect)
{
	static void (*const adders[])(const struct callee *) = {add_callee, add_computing_caller,
	                                                        add_reversing_caller};
	for (size_t i = 0; i < COUNT(signatures); i++) {
		struct callee callee = {signatures[i], strlen(signatures[i]), 0, is_indirect};
		if (is_indirect)
			add_table(callee.count);
		for (size_t k = 0; k < COUNT(adders); k++)
			for (callee.returned = 0; callee.returned < callee.count; callee.returned++)
				adders[k](&callee);
		end_module();
	}
}

void write_direct_calls(void)
{
	write_calls(false);
}

void write_indirect_calls(void)
{
	write_calls(true);
}
