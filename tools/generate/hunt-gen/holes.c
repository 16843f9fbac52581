/* What a form leaves to be drawn, other than plain expressions. As in {size:A}, one may have a
 * type. */
#include "generate/hunt-gen/hunt.h"

static const struct types *values_of_label(const struct draft *draft, uint32_t depth)
{
	return depth < draft->labels.count ? &draft->labels.at[draft->labels.count - 1 - depth].values
	                                   : &draft->function->results;
}

/* Of any label that lies ahead. */
static void put_label_values(struct draft *draft, struct filling *filling)
{
	uint32_t outermost = (uint32_t)draft->labels.count, depth = draw_below(outermost + 1);
	bool is_loop = depth < outermost && draft->labels.at[outermost - 1 - depth].is_loop;
	filling->label = is_loop ? outermost : depth;
	struct types values = *values_of_label(draft, filling->label);
	put_values(draft, &values);
}

/* It takes the tag's value and a condition, and throws from this frame or from another. */
static void put_throw(struct draft *draft, struct filling *filling, wasm_type type)
{
	struct filling own = {.target = filling->target};
	TYPE(&own, 'T') = type;
	if (chance(40)) {
		put_text(draft, &own, "if(T>) throw else drop end");
		return;
	}
	draft->function->effects |= THROWS;
	PUT_OP(draft, OP_CALL,
	       add_helper(draft->program, (struct types){{type, I32}, 2}, (struct types){0}, &own,
	                  "local.get(1) if local.get(0) throw end"));
}

static bool fill_with_control(struct draft *draft, struct filling *filling, const char *name,
                              wasm_type type)
{
	if (same(name, "statements"))
		put_statements(draft, 2);
	else if (same(name, "results"))
		put_values(draft, &draft->function->results);
	else if (same(name, "label-values"))
		put_label_values(draft, filling);
	else if (same(name, "label-drops"))
		for (uint32_t left = values_of_label(draft, filling->label)->count; left--;)
			PUT_OP(draft, OP_DROP);
	else if (same(name, "call"))
		(void)(draft->nodes_left && draft->nodes_left-- && put_call(draft, NO_TYPE));
	else if (same(name, "tail-call"))
		put_tail_call(draft);
	else if (same(name, "identity"))
		PUT_OP(draft, OP_CALL,
		       add_helper(draft->program, (struct types){{type}, 1}, (struct types){{type}, 1},
		                  WITH_TYPE(type), "local.get(0)"));
	else if (same(name, "throw-if"))
		put_throw(draft, filling, type);
	else if (same(name, "turns"))
		filling->count = WINDOW / 2 / 4 + 1;
	else
		return false;
	return true;
}

uint64_t far_away(wasm_type type)
{
	static const uint64_t distances[] = {0x80000000,  0xfffffff0,        0x100000000,
	                                     0x100000000, UINT64_C(1) << 63, -UINT64_C(16)};
	return distances[draw_below(type == I64 ? COUNT(distances) : 2)];
}

static uint32_t draw_shift(uint32_t width)
{
	return chance(35) ? draw_below(width)
	                  : DRAW_FROM(((uint32_t[]){0, 0, 1, 2, 3, 4, 8, 16, 24, 32, width - 8,
	                                            width - 1, width}));
}

/* Of low bits, or now and then of a run of them. */
static uint64_t draw_mask(uint32_t width)
{
	uint64_t mask =
	    UINT64_MAX >> (63 - (chance(30) ? 4 + draw_below(2) : (draw_shift(width) + 63) % 64));
	return chance(75) ? mask : mask << draw_shift(width) % 64;
}

static uint32_t width_of_lane(const struct filling *filling, wasm_type type)
{
	if (type == V128 && filling->shape)
		return (uint32_t)strtoul(filling->shape + 1, NULL, 10);
	return type == I64 ? 64 : 32;
}

/* False if the hole is for no constant. One for a vector is an i32, that suits its lanes. */
static bool draw_number(const struct draft *draft, struct filling *filling, const char *name,
                        wasm_type type, uint64_t *bits)
{
	uint32_t width = width_of_lane(filling, type);
	if (same(name, "count")) /* those of nested loops multiply, so the inner ones get less */
		*bits = filling->count = 1 + draw_below(draft->repeats > 200  ? 1
		                                        : draft->repeats > 20 ? 2
		                                                              : 6);
	else if (same(name, "many"))
		*bits = filling->count = 30 + draw_below(230);
	else if (same(name, "size"))
		*bits = draw_below(WINDOW / 2 + 1);
	else if (same(name, "span")) /* engines copy a short one in line, and a long one in steps */
		*bits = draw_below(chance(80) ? WINDOW / 2 + 1 : chance(85) ? 300 : WASM_PAGE);
	else if (same(name, "slot"))
		*bits = draw_below(TABLE_SIZE - 1 + chance(10)) + (chance(3) ? far_away(type) : 0);
	else if (same(name, "length"))
		*bits = draw_length();
	else if (same(name, "shift"))
		*bits = filling->shift = draw_shift(width);
	else if (same(name, "same-shift"))
		*bits = filling->shift;
	else if (same(name, "rest"))
		*bits = width - filling->shift + (chance(10) ? 1 : 0);
	else if (same(name, "width"))
		*bits = chance(50) ? width : 0;
	else if (same(name, "mask"))
		*bits = draw_mask(width);
	else
		return false;
	return true;
}

/* Into an array, or a count of its elements. Two of them mostly add up to no more than its length.
 */
static void put_index(struct draft *draft)
{
	if (chance(3))
		put_number(draft, I32, ARRAY_SIZE + draw_below(4) + (chance(30) ? far_away(I32) : 0));
	else if (chance(60) || !try_text(draft, I32, "{T} T.const(3) T.and"))
		put_number(draft, I32, draw_below(ARRAY_SIZE / 2 + 1));
}

static void put_fields(struct draft *draft, wasm_type type)
{
	struct wasm_signature object = draft->program->module->signatures.at[index_of_type(type)];
	FOR_EACH (field, object.fields)
		put_expression(draft, unpacked(field->type), EXACT);
}

/* One that is seldom null. */
static void put_object(struct draft *draft, wasm_type type)
{
	bool has_object = draw_between(draft->program->module, BOTTOM_TYPE, type | NON_NULL) != NO_TYPE;
	put_expression(draft, has_object && chance(90) ? type | NON_NULL : nullable(type), EXACT);
}

/* What an optimiser may be tempted to treat as it would real numbers. */
static void put_arithmetic(struct draft *draft, wasm_type type)
{
	static const char *const texts[] = {
	    "{T} {T} T.mul {T} T.add|sub",
	    "{T} {T} {T} T.mul T.neg T.add|sub",
	    "{T} T.neg|abs {T} T.neg|abs T.add|sub|mul|div|min|max",
	    "{T} {T} T.add|sub|mul|div|min|max T.neg|abs",
	    "{T} {constant} T.add|sub|mul|div {constant} T.add|sub|mul|div",
	    "{constant} {T} T.add|sub|mul|div|min|max",
	    "{T} local.tee(a:T) local.get(a) T.add|sub|mul|div|min|max",
	    "{T} T.ceil|floor|trunc|nearest|sqrt T.ceil|floor|trunc|nearest|neg|abs",
	};
	if (!try_arithmetic(draft, type, DRAW_FROM(texts)))
		put_leaf(draft, type);
}

bool fill_hole(struct draft *draft, struct filling *filling, const char *name, wasm_type type)
{
	uint64_t bits;
	if (draw_number(draft, filling, name, type, &bits))
		put_number(draft, type == V128 || has_word("count many length", name) ? I32 : type, bits);
	else if (same(name, "op"))
		put_binary_operator(draft, type);
	else if (same(name, "shuffle"))
		put_instruction(draft, draw_shuffle());
	else if (same(name, "arithmetic"))
		put_arithmetic(draft, type);
	else if (same(name, "constant") || (same(name, "element") && !policy.has_references))
		put_new(draft, type);
	else if (same(name, "element"))
		put_expression(draft, type, EXACT);
	else if (same(name, "constant-global"))
		PUT_OP(draft, OP_GLOBAL_GET, draw_global(draft, type, false));
	else if (same(name, "address"))
		put_address(draft, type, END_WINDOW);
	else if (same(name, "index"))
		put_index(draft);
	else if (same(name, "fields"))
		put_fields(draft, TYPE(filling, 'S'));
	else if (same(name, "object"))
		put_object(draft, type);
	else if (same(name, "digest"))
		put_digest(draft, type);
	else if (same(name, "as-i32"))
		put_text(draft, WITH_TYPE(type), type == I64 ? "i32.wrap_i64" : "");
	else
		return fill_with_control(draft, filling, name, type);
	return true;
}
