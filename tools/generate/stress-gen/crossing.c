/* Puts each operation in a context: a small function for each, and a few calls to it. */
#include "generate/stress-gen/stress.h"

enum { FUNCTIONS_IN_A_MODULE = 64, CALLS_OF_EACH = 5, MOST_PARAMETERS = 4 };

struct crossing {
	const struct context *context;
	struct filling filling;
	/* The module so far. */
	struct filling first;
	uint32_t functions;
};

static bool converts_floats(const struct scalar *operation)
{
	return operation->in != operation->out && operation->operands == 1 &&
	       (is_float(operation->in) || is_float(operation->out));
}

static void close_module(struct crossing *crossing)
{
	if (crossing->functions)
		end_module();
	crossing->functions = 0;
}

/* A compiler that lacks a type may refuse a whole module for it, so types are kept apart. */
static void enter_module(struct crossing *crossing)
{
	const struct filling *now = &crossing->filling, *first = &crossing->first;
	if (crossing->functions == FUNCTIONS_IN_A_MODULE ||
	    (crossing->functions &&
	     (now->operation->in != first->operation->in || now->parameter != first->parameter)))
		close_module(crossing);
	if (crossing->functions++)
		return;
	crossing->first = *now;
	if (!crossing->context->fields)
		return;
	struct text fields = {0};
	seed_with(crossing->context->name);
	fill_in(&fields, crossing->context->fields, now);
	add_fields(fields.data);
	free(fields.data);
	if (crossing->context->fields == filled_memory)
		add_action("fill", NULL, 0, EXACT_NANS);
}

/* The first calls order two operands each way and make them equal, and the rest take edges. */
static void draw_operands(const struct crossing *crossing, uint32_t call,
                          struct typed_value pair[2])
{
	enum value_type type = crossing->filling.parameter;
	struct typed_value previous[2] = {pair[0], pair[1]};
	for (size_t i = 0; i < 2; i++)
		if (crossing->context->operands == AS_ADDRESSES)
			pair[i] = number(I32, 8 * draw_below(64));
		else if (call == 0)
			pair[i] = draw_ordinary(type);
		else if (call == 1)
			pair[i] = previous[1 - i];
		else if (call == 2 && crossing->context->variants == BY_EDGE)
			pair[i] = number(type, crossing->filling.edge.bits.low);
		else
			pair[i] = call == 2 && i ? pair[0] : draw_edge(type);
}

/* $a and $b are the operands, $z is any i32, and $c is a choice: 0 in two calls, and else small. */
static void add_calls(const struct crossing *crossing, const char *name, const char *parameters)
{
	const struct filling *filling = &crossing->filling;
	enum nans nans = (filling->follower ? filling->follower : filling->operation)->nans;
	struct typed_value pair[2] = {0}, arguments[MOST_PARAMETERS];
	bool has_choice = strchr(parameters, 'c');
	for (uint32_t call = 0; call < (*parameters ? CALLS_OF_EACH + has_choice : 1u); call++) {
		static const uint32_t choices[CALLS_OF_EACH + 1] = {0, 1, 2, 0, 3, 17};
		draw_operands(crossing, call, pair);
		size_t count = 0;
		for (const char *letter = parameters; *letter; letter++)
			arguments[count++] = *letter == 'c'   ? number(I32, choices[call])
			                     : *letter == 'z' ? (call < 3 ? draw_ordinary : draw_edge)(I32)
			                                      : pair[*letter - 'a'];
		add_action(name, arguments, count, nans);
	}
}

static bool mentions(const struct text *body, char letter)
{
	for (const char *at = body->data; (at = strchr(at, '$')); at++)
		if (at[1] == letter && (at[2] == ')' || at[2] == ' '))
			return true;
	return false;
}

static void add_function(struct crossing *crossing, const char *variant)
{
	const struct context *context = crossing->context;
	const struct filling *filling = &crossing->filling;
	const struct scalar *last = filling->follower ? filling->follower : filling->operation;
	bool is_widened = filling->parameter != filling->operation->in;
	enter_module(crossing);
	char *name = format("%s%s%s", filling->operation->name, is_widened ? " narrow" : "", variant);
	char *seed = format("%s %s", context->name, name), parameters[MOST_PARAMETERS + 1] = "";
	seed_with(seed);

	struct text body = {0}, function = {0};
	fill_in(&body, context->body, filling);
	text_printf(&function, "(func (export \"%s\")", name);
	for (const char *letter = "abcz"; *letter; letter++)
		if (mentions(&body, *letter)) {
			bool is_operand = *letter <= 'b' && context->operands == AS_VALUES;
			text_printf(&function, " (param $%c %s)", *letter,
			            type_name(is_operand ? filling->parameter : I32));
			parameters[strlen(parameters)] = *letter;
		}
	text_put(&function, " (result ");
	fill_in(&function, context->result ? context->result : type_name(last->out), filling);
	text_put(&function, ")");
	fill_in(&function, context->locals ? context->locals : "", filling);
	fill_in(&function, mentions(&body, 'w') ? " (local $w {bits})" : "", filling);
	text_printf(&function, "\n    %s)", body.data);
	add_fields(function.data);
	add_calls(crossing, name, parameters);
	free(name);
	free(seed);
	free(body.data);
	free(function.data);
}

/* An exact operation on a float would show the bits of a NaN that the first one computed. */
static bool may_follow(const struct scalar *follower, const struct scalar *first)
{
	bool shows_nans = is_float(follower->out) && follower->nans == EXACT_NANS;
	return follower->in == first->out && !shows_nans && !converts_floats(follower) &&
	       !converts_floats(first);
}

static size_t count_variants(const struct context *context, const struct scalar *operation)
{
	size_t count = context->variants == BY_EDGE ? edge_count(operation->in) : 1;
	while (context->variants == BY_FOLLOWER && scalar_at(count))
		count++;
	while (context->variants == BY_SIZE && count < COUNT(context->sizes) && context->sizes[count])
		count++;
	return count;
}

static void add_variant(struct crossing *crossing, size_t index)
{
	const struct context *context = crossing->context;
	struct filling *filling = &crossing->filling;
	struct text variant = {0};
	if (context->variants == BY_EDGE) {
		filling->edge = edge(filling->operation->in, index);
		text_put(&variant, " ");
		put_constant(&variant, filling->edge);
	} else if (context->variants == BY_FOLLOWER) {
		filling->follower = scalar_at(index);
		text_printf(&variant, " %s", filling->follower->name);
	} else if ((filling->size = context->sizes[index])) {
		text_printf(&variant, " %" PRIu32, filling->size);
	}
	if (!filling->follower || may_follow(filling->follower, filling->operation))
		add_function(crossing, text_string(&variant));
	free(variant.data);
}

static bool is_in_scope(const struct context *context, const struct scalar *operation)
{
	if (context->scope == ONE_OF_EACH_TYPE)
		return same(strchr(operation->name, '.'), ".sub");
	if (context->scope == BINARY_ON_INTEGERS && is_float(operation->in))
		return false;
	return context->scope == EVERY_OPERATION || operation->operands == 2;
}

/* Some compilers compute with i64 but take no such parameter, so those get i32s to widen too. */
static void add_operations(struct crossing *crossing, bool are_narrow)
{
	const struct context *context = crossing->context;
	for (size_t i = 0; scalar_at(i); i++) {
		const struct scalar *operation = scalar_at(i);
		if (!is_in_scope(context, operation) ||
		    (are_narrow && (operation->in != I64 || is_float(operation->out))))
			continue;
		crossing->filling =
		    (struct filling){.operation = operation, .parameter = are_narrow ? I32 : operation->in};
		for (size_t k = 0; k < count_variants(context, operation); k++)
			if (!context->one_in || (i + k + are_narrow) % context->one_in == 0)
				add_variant(crossing, k);
	}
}

void write_crossing(const struct context *context)
{
	struct crossing crossing = {.context = context};
	add_operations(&crossing, false);
	if (context->operands == AS_VALUES)
		add_operations(&crossing, true);
	close_module(&crossing);
}
