/* Every load and store, with offsets at the edges of addressing modes and of memory. */
#include "generate/stress-gen/stress.h"

enum { MEMORY_SIZE = 2 * 65536 };

const char filled_memory[] =
    "(memory 2)\n"
    "  (func (export \"fill\") (local $at i32)\n"
    "    (local.set $at (i32.const 0))\n"
    "    (loop\n"
    "      (i32.store (local.get $at)\n"
    "        (i32.and (i32.mul (local.get $at) (i32.const 0x9e3779b1)) (i32.const 0xc3efffff)))\n"
    "      (local.set $at (i32.add (local.get $at) (i32.const 4)))\n"
    "      (br_if 0 (i32.lt_u (local.get $at) (i32.const 131072)))))";

static const uint32_t offsets[] = {0,    1,     4,     31,    32,    124,   128,  255,
                                   256,  1020,  1024,  2044,  2047,  2048,  4092, 4095,
                                   4096, 16380, 32760, 32768, 65535, 65536, 70001};

/* An i32.add wraps and an offset does not, so neither may be folded into the other. */
static const struct form {
	const char *name, *address;
	uint32_t scale, bias; /* the address is the argument times the scale, plus the bias */
} forms[] = {
    {"parameter", "(local.get $at)", 1, 0},
    {"sum", "(i32.add (local.get $at) (i32.const 24))", 1, 24},
    {"index", "(i32.shl (local.get $at) (i32.const 2))", 4, 0},
    {"constant", "(i32.const 12)", 0, 12},
};

static const char *const stored_values[] = {
    [I32] = "(local.get $v)",
    [I64] = "(i64.mul (i64.extend_i32_u (local.get $v)) (i64.const 0x9e3779b97f4a7c15))",
    [F32] = "(f32.convert_i32_s (local.get $v))",
    [F64] = "(f64.convert_i32_s (local.get $v))",
};

static bool is_store(const struct operation *access)
{
	return !access->give_count;
}

static enum value_type type_of(const struct operation *access)
{
	return is_store(access) ? access->takes[1] : access->gives[0];
}

static void start_module(const struct operation *access)
{
	add_fields(filled_memory);
	add_action("fill", NULL, 0, EXACT_NANS);
	if (is_store(access))
		add_fields("(func (export \"word\") (param i32) (result i32) (i32.load (local.get 0)))");
}

/* Returns its name. */
static char *add_function(const struct operation *access, const struct form *form, uint32_t offset)
{
	const char *type = type_name(type_of(access));
	char *name = format("%s %s %" PRIu32, access->name, form->name, offset);
	char *text =
	    format("(func (export \"%s\") (param $at i32) (%s %s)\n    (%s offset=%" PRIu32 " %s%s%s))",
	           name, is_store(access) ? "param $v" : "result", is_store(access) ? "i32" : type,
	           access->name, offset, form->address, is_store(access) ? " " : "",
	           is_store(access) ? stored_values[type_of(access)] : "");
	add_fields(text);
	free(text);
	seed_with(name);
	return name;
}

static void add_access(const struct operation *access, const char *name, uint32_t argument)
{
	struct typed_value arguments[] = {number(I32, argument), draw_ordinary(I32)};
	add_action(name, arguments, is_store(access) ? 2 : 1, EXACT_NANS);
}

/* The words that a store may change, and the byte on either side. */
static void add_words_round(uint32_t address, uint32_t width)
{
	for (uint32_t at = address ? (address - 1) & ~3u : 0; at <= address + width && at < MEMORY_SIZE;
	     at += 4)
		add_action("word", (struct typed_value[]){number(I32, at)}, 1, EXACT_NANS);
}

static void write_offsets(const struct operation *access, const struct form *form)
{
	start_module(access);
	for (size_t i = 0; i < COUNT(offsets); i++) {
		char *name = add_function(access, form, offsets[i]);
		for (uint32_t call = 0; call < (form->scale ? 2u : 1u); call++) {
			uint32_t argument = call ? draw_below(4096) : -(form->bias / 3);
			add_access(access, name, argument);
			if (is_store(access))
				add_words_round(argument * form->scale + form->bias + offsets[i], access->width);
		}
		free(name);
	}
	end_module();
}

static void write_forms(const struct operation *access)
{
	for (size_t i = 0; i < COUNT(forms); i++)
		write_offsets(access, &forms[i]);
}

/* Those of WebAssembly 1.0, type by type. */
static void write_each(bool of_stores, void (*write)(const struct operation *))
{
	for (enum value_type type = I32; type < V128; type++)
		FOR_EACH_OPERATION (each)
			if (has_immediate(each->opcode, MEMORY_ARGUMENT) && !each->proposals &&
			    is_store(each) == of_stores && type_of(each) == type)
				write(each);
}

void write_loads(void)
{
	write_each(false, write_forms);
}

void write_stores(void)
{
	write_each(true, write_forms);
}

/* The last address that fits, those that do not, and those that would if a sum wrapped. */
static void write_limits(const struct operation *access)
{
	static const uint32_t far_offsets[] = {
	    0,           4,         4095,       65536,      MEMORY_SIZE - 8,
	    MEMORY_SIZE, INT32_MAX, 0x80000000, 0xfffffff8, UINT32_MAX};
	start_module(access);
	for (size_t i = 0; i < COUNT(far_offsets); i++) {
		uint32_t last = MEMORY_SIZE - access->width - far_offsets[i];
		const uint32_t addresses[] = {
		    last, last + 1, last + access->width, 0, 0x80000000, 8 - far_offsets[i], UINT32_MAX};
		char *name = add_function(access, &forms[0], far_offsets[i]);
		for (size_t k = 0; k < COUNT(addresses); k++)
			add_access(access, name, addresses[k]);
		if (is_store(access))
			add_words_round(MEMORY_SIZE - access->width, access->width);
		free(name);
	}
	end_module();
}

void write_bounds(void)
{
	write_each(false, write_limits);
	write_each(true, write_limits);
}
