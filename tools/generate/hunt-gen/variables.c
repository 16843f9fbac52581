/* Parameters and locals, and the leaves of expressions. */
#include "generate/hunt-gen/hunt.h"

uint32_t add_variable(struct draft *draft, wasm_type type, enum role role)
{
	note_use(draft, typed(role == PARAMETER ? "param" : "local", type));
	APPEND(draft->variables, (struct variable){type, role, role == HIDDEN});
	return (uint32_t)draft->variables.count - 1;
}

/* One to be set, whose last role is LOCAL, or else one to be read. WASM_NONE if there is none. */
static uint32_t draw_variable(const struct draft *draft, wasm_type type, enum role last_role)
{
	uint32_t chosen = WASM_NONE, seen = 0;
	FOR_EACH (each, draft->variables)
		if ((last_role == LOCAL ? each->type == type
		                        : is_subtype(draft->program->module, each->type, type)) &&
		    each->role <= last_role && !draw_below(++seen))
			chosen = (uint32_t)(each - draft->variables.at);
	return chosen;
}

bool has_variable(const struct draft *draft, wasm_type type)
{
	return draw_variable(draft, type, COUNTER) != WASM_NONE;
}

static bool has_room_for_local(const struct draft *draft)
{
	return draft->variables.count < draft->function->params.count + policy.locals;
}

uint32_t draw_settable_local(struct draft *draft, wasm_type type)
{
	uint32_t chosen = draw_variable(draft, type, LOCAL);
	if (chosen == WASM_NONE || (has_room_for_local(draft) && chance(50)))
		return add_variable(draft, type, LOCAL);
	if (draft->variables.at[chosen].role == PARAMETER)
		note_use(draft, "set-parameter");
	return chosen;
}

uint32_t hold_hidden_local(struct draft *draft, wasm_type type)
{
	FOR_EACH (each, draft->variables)
		if (each->type == type && each->role == HIDDEN && !each->is_held) {
			each->is_held = true;
			return (uint32_t)(each - draft->variables.at);
		}
	return add_variable(draft, type, HIDDEN);
}

void put_leaf(struct draft *draft, wasm_type type)
{
	struct types *params = &draft->function->params;
	uint32_t chosen = draw_variable(draft, type, COUNTER);
	if (policy.is_close_up && params->count < policy.params && may_use(typed("param", type)))
		chosen = add_variable(draft, params->at[params->count++] = type, PARAMETER);
	/* A local that was never set must read as zero. */
	if (has_room_for_local(draft) && chance(2) && may_use(typed("local", type)))
		chosen = add_variable(draft, type, LOCAL);
	/* What is done to an object shows only if something keeps it. */
	if (chosen == WASM_NONE && is_reference(type))
		chosen = add_variable(draft, type, LOCAL);
	if (chosen != WASM_NONE && !chance(is_reference(type) ? 15 : policy.constant_percent))
		PUT_OP(draft, OP_LOCAL_GET, chosen);
	else
		put_new(draft, type);
}
