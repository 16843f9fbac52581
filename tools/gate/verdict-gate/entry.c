#include "gate/verdict-gate/entry.h"

enum state state_of(const struct verdict_record *row)
{
	static const enum state states[VERDICTS] = {
	    [PASS] = PASSES,          [FAIL] = FAILS,
	    [DECLINED] = IS_DECLINED, [UNSUPPORTED] = IS_UNSUPPORTED,
	    [SKIPPED] = IS_SKIPPED,
	};
	if (row->kind == COMPILER_CRASH)
		return CRASHES_COMPILER;
	return row->is_unsettled ? IS_IN_DOUBT : states[verdict_of(row->kind)];
}

const char *values_of(const struct verdict_record *row)
{
	const char *values = verdict_of(row->kind) == FAIL ? after(row->got, "return ") : NULL;
	return values ? values : "";
}

struct entry entry_of(const struct verdict_record *rows, size_t place, bool has_old_keys)
{
	const struct verdict_record *row = &rows[place];
	return (struct entry){.module = has_old_keys ? row->module_key : row->nameless_module_key,
	                      .key = has_old_keys ? row->key : row->nameless_key,
	                      .order = (uint32_t)place,
	                      .after = place ? rows[place - 1].nameless_key : "",
	                      .state = state_of(row),
	                      .blame = row->blame,
	                      .symptom = row->symptom,
	                      .values = values_of(row),
	                      .what = "",
	                      .reason = row->reason,
	                      .why = ""};
}
