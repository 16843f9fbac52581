#include "findings/wast-reduce/site.h"

/* With more locals than this, only the last are tried in a pass. */
enum { MOST_LOCALS = 1000 };

static void list_in_function(edit_list *edits, struct draft *draft, struct edit edit)
{
	if (!open_function(draft, edit.within))
		return;
	const struct typed_code *code = &draft->body.code;
	uint32_t locals = count_locals(draft->module, edit.within),
	         results = wasm_signature_of(draft->module, edit.within)->results.count;
	size_t count = edit.kind->scope == INSTRUCTIONS ? code->count
	               : locals > results               ? locals
	                                                : results;
	for (edit.place =
	         edit.kind->scope == LOCALS && count > MOST_LOCALS ? (uint32_t)count - MOST_LOCALS : 0;
	     edit.place < count; edit.place++) {
		edit.last = edit.kind->scope == LOCALS ? edit.place : code->at[edit.place].last;
		if (edit.kind->scope == LOCALS || !(code->at[edit.place].operation->effects & CLOSES_BLOCK))
			APPEND(*edits, edit);
	}
}

static uint32_t count_places(const struct wasm_module *module, uint32_t space)
{
	return space == SPACES ? module->exports.count + 1 : count_parts(module, space);
}

edit_list list_edits(const struct excerpt *script, const struct edit_kind *kind, uint32_t variant)
{
	edit_list edits = {0};
	struct draft draft = {.script = *script};
	for (uint32_t i = 0; i < script->count; i++) {
		struct edit edit = {kind, variant, .number = script->at[i].number};
		if (kind->scope == ENTRIES)
			APPEND(edits, (struct edit){kind, variant, .place = i, .last = i});
		else if (!open_module(&draft, edit.number))
			continue;
		for (; kind->scope == PARTS && edit.within <= SPACES; edit.within++)
			for (edit.last = edit.place = 0; edit.place < count_places(draft.module, edit.within);
			     edit.last = ++edit.place)
				APPEND(edits, edit);
		for (; kind->scope > PARTS && edit.within < count_parts(draft.module, KIND_FUNCTION);
		     edit.within++)
			list_in_function(&edits, &draft, edit);
	}
	close_module(&draft);
	SORT(edits, by_site);
	return edits;
}

int by_site(const void *a, const void *b)
{
	const struct edit *edits[] = {a, b};
	uint64_t keys[2][2];
	for (size_t i = 0; i < 2; i++) {
		keys[i][0] = (uint64_t)edits[i]->kind->scope << 32 | edits[i]->number;
		keys[i][1] = (uint64_t)edits[i]->within << 32 | edits[i]->last;
	}
	size_t deciding = keys[0][0] == keys[1][0];
	return (keys[0][deciding] < keys[1][deciding]) - (keys[0][deciding] > keys[1][deciding]);
}

static bool open_site(struct draft *draft, struct edit edit)
{
	enum scope scope = edit.kind->scope;
	if (scope == ENTRIES)
		return true;
	if (!open_module(draft, edit.number))
		return false;
	if (scope == PARTS)
		return edit.place < count_places(draft->module, edit.within);
	return open_function(draft, edit.within) &&
	       (scope == LOCALS ||
	        (edit.place < draft->body.code.count &&
	         !(draft->body.code.at[edit.place].operation->effects & CLOSES_BLOCK)));
}

enum edit_result apply(struct draft *draft, struct edit edit, struct edit *changed)
{
	if ((changed->kind && by_site(&edit, changed) <= 0) || !open_site(draft, edit) ||
	    !edit.kind->apply(draft, edit))
		return DOES_NOT_APPLY;
	*changed = edit;
	if (edit.kind->scope == INSTRUCTIONS)
		changed->last =
		    draft->body.first_changed < edit.place ? draft->body.first_changed : edit.place;
	draft->has_changed = true;
	return close_module(draft) ? APPLIED : SPOILT;
}
