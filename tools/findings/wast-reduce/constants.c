/* Edits that make constants, arguments and data plainer. */
#include "findings/wast-reduce/edit.h"
#include "findings/wast-reduce/measure.h"

/* A plain number, or some of the bits of an integer. A vector gets one plain lane. */
static bool simplify_value(struct typed_value *value, uint32_t variant)
{
	static const uint64_t masks[] = {0xf,        0xff,        0xffff,     0x80000000,
	                                 UINT32_MAX, 0x100000000, 1ULL << 63, ~0ULL << 32};
	struct value old = value->bits;
	if (value->type == V128) {
		uint64_t *half = variant % 4 < 2 ? &value->bits.low : &value->bits.high;
		uint32_t shift = variant % 2 * 32;
		*half = (*half & ~((uint64_t)UINT32_MAX << shift)) | plain_number(I32, variant / 4)
		                                                         << shift;
	} else if (value->type < V128 && variant < PLAIN_NUMBERS) {
		value->bits.low = plain_number(value->type, variant);
	} else if (value->type <= I64 && variant - PLAIN_NUMBERS < COUNT(masks)) {
		value->bits.low &= masks[variant - PLAIN_NUMBERS];
	}
	return value->bits.low != old.low || value->bits.high != old.high;
}

bool simplify_number(struct draft *draft, struct edit edit)
{
	struct wasm_instruction *constant = &draft->body.code.at[edit.place].is;
	struct typed_value value = value_of_constant(*constant);
	if (!simplify_value(&value, edit.variant))
		return false;
	*constant = constant_of(value.type, value.bits);
	return commit(&draft->body);
}

/* The variant also picks among the first arguments, or with many, among those that are not yet 0.
 */
bool simplify_argument(struct draft *draft, struct edit edit)
{
	enum { CHOICES = ARGUMENT_VARIANTS / NUMBER_VARIANTS };
	if (edit.place >= draft->script.count)
		return false;
	struct entry *action = &draft->script.at[edit.place];
	value_list arguments = arguments_of(action);
	uint32_t wanted = edit.variant % CHOICES;
	FOR_EACH (value, arguments)
		if ((arguments.count <= CHOICES || value->bits.low | value->bits.high) && !wanted-- &&
		    simplify_value(value, edit.variant / CHOICES)) {
			set_arguments(action, arguments);
			return true;
		}
	free(arguments.at);
	return false;
}

/* Of a global, or of a segment's offset. One that is computed becomes a constant. */
bool simplify_initial_value(struct draft *draft, struct edit edit)
{
	struct wasm_module *module = draft->module;
	struct bytes *expression = NULL;
	wasm_type type = NO_TYPE;
	if (edit.within == KIND_GLOBAL) {
		expression = &module->entities[KIND_GLOBAL].at[edit.place].code;
		type = wasm_entity(module, KIND_GLOBAL, edit.place)->exact_type;
	} else if (edit.within == SPACE_DATA || edit.within == SPACE_ELEMENT) {
		bool is_data = edit.within == SPACE_DATA;
		struct wasm_segment *segment =
		    is_data ? &module->data.at[edit.place] : &module->elements.at[edit.place];
		expression = &segment->offset;
		type =
		    segment->is_active &&
		            wasm_entity(module, is_data ? KIND_MEMORY : KIND_TABLE, segment->target)->is_64
		        ? I64
		        : I32;
	}
	if (!expression || !expression->size)
		return false;
	struct cursor in = cursor_over(*expression);
	struct typed_value value = value_of_constant(wasm_next_instruction(&in));
	if (value.type != type || in.end - in.at > 1)
		value = (struct typed_value){wasm_top_type(module, type), {3, 0}};
	if (!simplify_value(&value, edit.variant) && (type <= V128 || edit.variant))
		return false;
	struct text code = {0};
	encode_instruction(&code, constant_of(type, value.bits));
	*expression = module_keep_code(module, &code);
	return true;
}

/* Keeps the first sixteenth, eighth, quarter or half. Later variants keep the last, where it was.
 */
bool shorten_data(struct draft *draft, struct edit edit)
{
	struct wasm_segment *segment =
	    edit.within == SPACE_DATA ? &draft->module->data.at[edit.place] : NULL;
	if (!segment || !segment->data.size)
		return false;
	size_t kept = segment->data.size >> (4 - edit.variant % 4), dropped = segment->data.size - kept;
	if (edit.variant >= 4) {
		struct cursor in = cursor_over(segment->offset);
		struct typed_value offset = value_of_constant(wasm_next_instruction(&in));
		if (!segment->is_active || offset.type > I64)
			return false;
		struct text code = {0};
		encode_instruction(&code,
		                   constant_of(offset.type, (struct value){offset.bits.low + dropped, 0}));
		segment->offset = module_keep_code(draft->module, &code);
		segment->data.data += dropped;
	}
	segment->data.size = kept;
	return true;
}
