/* What a form leaves to be drawn, other than plain expressions. As in {size:A}, one may have a type. */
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

/* The counts of nested loops multiply, so the inner ones get less. */
static uint32_t draw_count(const struct draft *draft)
{
	return 1 + draw_below(draft->repeats > 200 ? 1 : draft->repeats > 20 ? 2 : 6);
}

static const struct function *draw_referable(const struct program *program)
{
	return program->referable.at[draw_below(program->referable.count)];
}

bool fill_hole(struct draft *draft, struct filling *filling, const char *name, wasm_type type)
{
	if (same(name, "statements"))
		put_statements(draft, 2);
	else if (same(name, "op"))
		PUT_OP(draft, draw_plain_operator(type)->opcode);
	else if (same(name, "results"))
		put_values(draft, &draft->function->results);
	else if (same(name, "label-values"))
		put_label_values(draft, filling);
	else if (same(name, "label-drops"))
		for (uint32_t left = values_of_label(draft, filling->label)->count; left--;)
			PUT_OP(draft, OP_DROP);
	else if (same(name, "count"))
		put_number(draft, I32, filling->count = draw_count(draft));
	else if (same(name, "address"))
		put_address(draft, type, END_WINDOW);
	else if (same(name, "size"))
		put_number(draft, type, draw_below(WINDOW / 2 + 1));
	else if (same(name, "slot"))
		put_number(draft, type, draw_below(TABLE_SIZE - 1 + chance(10)));
	else if (same(name, "function"))
		PUT_OP(draft, OP_REF_FUNC, draw_referable(draft->program)->index);
	else if (same(name, "null"))
		PUT_OP(draft, OP_REF_NULL, .type = FUNCREF);
	else
		return false;
	return true;
}
