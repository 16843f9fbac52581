/*
 * Fills in a context's text.
 *
 *   <...>            once for each operand, in which {v} is its value and {l} its letter
 *   [...]            {size} times, in which {n} counts from 1
 *   {op} {in} {out}  the operation and its types; {parameter} is the type that operands arrive in
 *   {a} {b} {x}      the operands, and the operation applied to them
 *   {i32} {f64} ...  a fresh constant; {k} is one of type {out}, and {j} of type {in}
 *   {edge}           the variant's constant; {any-edge} is a fresh one of that kind
 *   {z}              $z as an {out}; {joined} is made of an operand and $z
 *   {change}         turns the {in} on the stack into another
 *   {word} {long}    turn the {out} on the stack into an i32 or an i64
 *   {follower}       the variant's second operation; {other} is its other operand, if it has one
 */
#include "generate/stress-gen/stress.h"

struct place {
	const struct filling *filling;
	char letter;
	uint32_t repeat;
};

#define W "(local.get $w)"
#define ADD_HALVES                                                                                 \
	"(local.tee $w) (i32.wrap_i64) (i32.wrap_i64 (i64.shr_u " W " (i64.const 32))) (i32.add)"

/* Every NaN gives 0. The local $w is an integer, since some compilers keep no float in a local. */
static const char *const to_word[] = {
    [I32] = "",
    [I64] = ADD_HALVES,
    [F32] = "(i32.reinterpret_f32) (local.tee $w) "
            "(i32.mul (i32.le_u (i32.shl " W " (i32.const 1)) (i32.const 0xff000000)))",
    [F64] = "(i64.reinterpret_f64) " ADD_HALVES " (i32.mul (i64.le_u (i64.shl " W
            " (i64.const 1)) (i64.const 0xffe0000000000000)))",
};

static const char *const from_z[] = {
    [I32] = "(local.get $z)",
    [I64] = "(i64.extend_i32_s (local.get $z))",
    [F32] = "(f32.convert_i32_s (local.get $z))",
    [F64] = "(f64.convert_i32_s (local.get $z))",
};

/* Each gives another value, with no NaN that the spec leaves open. */
static const char *const changes[] = {
    [I32] = "(i32.const 3) (i32.add)",
    [I64] = "(i64.const 0x100000003) (i64.add)",
    [F32] = "(f32.neg)",
    [F64] = "(f64.neg)",
};

static const char *const joinings[] = {
    [I32] = "(i32.or (i32.and {v} (i32.const 0xffff)) (i32.shl (local.get $z) (i32.const 16)))",
    [I64] = "(i64.xor {v} (i64.shl (i64.extend_i32_u (local.get $z)) (i64.const 32)))",
    [F32] = "(f32.copysign {v} (f32.reinterpret_i32 (local.get $z)))",
    [F64] = "(f64.copysign {v} (f64.convert_i32_s (local.get $z)))",
};

static void expand(struct text *out, const char *at, const char *end, struct place place);

/* The text that a name stands for, which may hold further names. */
static const char *meaning_of(const char *name, const struct filling *filling)
{
	const struct scalar *operation = filling->operation, *follower = filling->follower;
	bool is_widened = filling->parameter != operation->in;
	const struct {
		const char *name, *text;
	} meanings[] = {
	    {"op", operation->name},
	    {"in", type_name(operation->in)},
	    {"out", type_name(operation->out)},
	    {"parameter", type_name(filling->parameter)},
	    {"x", "({op}< {v}>)"},
	    {"v", is_widened ? "(i64.extend_i32_s (local.get ${l}))" : "(local.get ${l})"},
	    {"bits", operation->out == F32 ? "i32" : "i64"},
	    {"word", to_word[operation->out]},
	    {"long", operation->out == I64 ? "" : "{word} (i64.extend_i32_u)"},
	    {"change", changes[operation->in]},
	    {"joined", joinings[operation->in]},
	    {"z", from_z[operation->out]},
	    {"follower", follower ? follower->name : NULL},
	    {"other", follower && follower->operands == 2 ? "{z}" : ""},
	};
	for (size_t i = 0; i < COUNT(meanings); i++)
		if (same(name, meanings[i].name))
			return meanings[i].text;
	return NULL;
}

static void expand_name(struct text *out, const char *name, struct place place)
{
	static const char *const types[] = {"i32", "i64", "f32", "f64"};
	const struct filling *filling = place.filling;
	if (same(name, "a") || same(name, "b")) {
		place.letter = *(filling->operation->operands == 2 ? name : "a");
		name = "v";
	}
	const char *meaning = meaning_of(name, filling);
	int type = find_name(name, types, COUNT(types));
	if (meaning)
		expand(out, meaning, meaning + strlen(meaning), place);
	else if (type >= 0)
		put_constant(out, draw_ordinary((enum value_type)type));
	else if (same(name, "k") || same(name, "j"))
		put_constant(
		    out, draw_ordinary(*name == 'k' ? filling->operation->out : filling->operation->in));
	else if (same(name, "edge"))
		put_constant(out, filling->edge);
	else if (same(name, "any-edge"))
		put_constant(out, draw_edge(filling->operation->in));
	else if (same(name, "n") || same(name, "size"))
		text_printf(out, "%" PRIu32, *name == 'n' ? place.repeat : filling->size);
	else if (same(name, "l"))
		text_add_byte(out, (uint8_t)place.letter);
	else
		die("a template has the unknown name '%s'", name);
}

static void expand(struct text *out, const char *at, const char *end, struct place place)
{
	for (; at < end; at++) {
		const char *bracket = strchr("{}<>[]", *at);
		if (!bracket) {
			text_add_byte(out, (uint8_t)*at);
			continue;
		}
		const char *inside = at + 1, *close = strchr(inside, bracket[1]);
		struct place inner = place;
		if (*at == '{') {
			char *name = format("%.*s", (int)(close - inside), inside);
			expand_name(out, name, place);
			free(name);
		} else if (*at == '<') {
			for (uint32_t i = 0; i < place.filling->operation->operands; i++) {
				inner.letter = "ab"[i];
				expand(out, inside, close, inner);
			}
		} else {
			for (inner.repeat = 1; inner.repeat <= place.filling->size; inner.repeat++)
				expand(out, inside, close, inner);
		}
		at = close;
	}
}

void fill_in(struct text *out, const char *template, const struct filling *filling)
{
	expand(out, template, template + strlen(template), (struct place){filling, 'a', 0});
}
