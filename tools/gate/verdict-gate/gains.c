/*
 * A compiler names only the first thing that stops it. What else a declined assertion waits for is
 * taken to be whatever it needs that has run nowhere in the lane, less the reason's own feature.
 */
#include "gate/verdict-gate/coverage.h"
#include "gate/verdict-gate/groups.h"
#include "lib/base/json.h"

#include <ctype.h>

/* Declined assertions in a row that lack the same. */
struct blocked {
	struct need_set lacks;
	json_int_t count;
};

struct reason {
	const char *words;
	LIST(struct blocked) blocked;
	struct need_set always; /* what all of its assertions lack */
	struct map families;    /* that may be its own feature */
	bool names_families;
};

struct survey {
	struct need_set proven;
	bool declines_functions; /* and not only whole modules */
	struct map by_cause;
	LIST(struct reason *) reasons;
};

static bool is_module(const struct verdict_record *row)
{
	return same(row->keyword, "module");
}

static void find_proven(struct survey *survey, const struct script *script,
                        const struct grading *grading)
{
	struct map accepted = {0};
	for (size_t i = 0; i < grading->rows.count; i++) {
		const struct verdict_record *row = &grading->rows.at[i];
		if (is_module(row) && has_run(row))
			map_add(&accepted, row->module_key);
		else if (has_run(row) && needs_of(script, i))
			add_needs(&survey->proven, &needs_of(script, i)->own);
		else if (row->kind == CLEAN_DECLINE && !is_module(row) &&
		         map_get(&accepted, row->module_key))
			survey->declines_functions = true;
	}
	map_free(&accepted);
}

static void add_blocked(struct survey *survey, const struct verdict_record *row,
                        struct need_set lacks)
{
	for (size_t i = 0; i < COUNT(lacks.bits); i++)
		lacks.bits[i] &= ~survey->proven.bits[i];
	char *cause = cause_of(row, "");
	struct reason *reason = map_get(&survey->by_cause, cause);
	if (!reason) {
		map_set(&survey->by_cause, cause, reason = allocate(1, sizeof *reason));
		reason->words = duplicate(cause);
		APPEND(survey->reasons, reason);
	}
	free(cause);
	struct blocked *last =
	    reason->blocked.count ? &reason->blocked.at[reason->blocked.count - 1] : NULL;
	if (last && memcmp(&last->lacks, &lacks, sizeof lacks) == 0)
		last->count++;
	else
		APPEND(reason->blocked, (struct blocked){lacks, 1});
}

static void find_blocked(struct survey *survey, const struct script *script,
                         const struct grading *grading)
{
	struct map modules = {0};
	for (size_t i = 0; i < grading->rows.count; i++) {
		const struct verdict_record *row = &grading->rows.at[i];
		const struct needs_record *needs = needs_of(script, i);
		if (!needs || row->kind != CLEAN_DECLINE)
			continue;
		if (is_module(row) && !survey->declines_functions)
			map_set(&modules, row->module_key, needs);
		const struct needs_record *module = map_get(&modules, row->module_key);
		struct need_set all = module ? module->own : needs->own;
		add_needs(&all, &needs->earlier);
		if (is_assertion(row))
			add_blocked(survey, row, all);
	}
	map_free(&modules);
}

/* By family: how many assertions lack it, and how many lack each of its members. */
static void count_lacks(json_t *by_family, const struct need_set *lacks, json_int_t count)
{
	struct map counted = {0};
	FOR_EACH_NEED (number, lacks) {
		const struct need *need = need_numbered(number);
		if (!json_object_get(by_family, need->family))
			json_object_set_new(by_family, need->family, json_pack("{s{}}", "needs"));
		json_t *family = json_object_get(by_family, need->family);
		if (map_add(&counted, need->family))
			add_to(family, "assertions", count);
		add_to(json_object_get(family, "needs"), need->name, count);
	}
	map_free(&counted);
}

static json_int_t assertions_of(const json_t *family)
{
	return json_integer_value(json_object_get(family, "assertions"));
}

static bool mentions(const char *words, const char *name)
{
	for (const char *at = words; (at = strcasestr(at, name)); at++)
		if ((at == words || !isalnum((uint8_t)at[-1])) && !isalnum((uint8_t)at[strlen(name)]))
			return true;
	return false;
}

/*
 * A reason's own feature is a family that most of its assertions lack: those that its words name,
 * or else the commonest. Not all need lack it, since a compiler without f32 may yet run an
 * f32.const that is dropped.
 */
static void find_own_feature(struct reason *reason)
{
	json_t *by_family = json_object(), *family;
	json_int_t all = 0, most = 0;
	reason->always = reason->blocked.at->lacks;
	FOR_EACH (blocked, reason->blocked) {
		count_lacks(by_family, &blocked->lacks, blocked->count);
		all += blocked->count;
		for (size_t i = 0; i < COUNT(reason->always.bits); i++)
			reason->always.bits[i] &= blocked->lacks.bits[i];
	}
	const char *name;
	json_object_foreach (by_family, name, family) {
		most = assertions_of(family) > most ? assertions_of(family) : most;
		if (assertions_of(family) * 2 > all && mentions(reason->words, name))
			map_add(&reason->families, name);
	}
	reason->names_families = reason->families.count;
	json_object_foreach (by_family, name, family)
		if (!reason->names_families && assertions_of(family) == most && most * 2 > all)
			map_add(&reason->families, name);
	json_decref(by_family);
}

/* The families and the single needs that some reason is known to stand for, having no others. */
struct claims {
	struct map families;
	struct need_set needs;
};

static void add_claims(struct claims *claims, const struct reason *reason)
{
	size_t first = next_need(&reason->always, 0);
	if (first < MAX_NEEDS && next_need(&reason->always, first + 1) == MAX_NEEDS)
		add_needs(&claims->needs, &reason->always);
	for (size_t i = 0; reason->families.count == 1 && i < reason->families.capacity; i++)
		if (reason->families.entries[i].key)
			map_add(&claims->families, reason->families.entries[i].key);
}

static bool stands_for(const struct reason *reason, size_t number, const struct claims *claims)
{
	const char *family = need_numbered(number)->family;
	if (!map_get(&reason->families, family))
		return false;
	if (reason->names_families)
		return true;
	if (reason->families.count > 1 && map_get(&claims->families, family))
		return false;
	/* Where each instruction has a reason of its own, one does not stand for the next. */
	bool is_of_one_instruction = next_need(&reason->always, 0) < MAX_NEEDS;
	return !is_of_one_instruction || has_need(&reason->always, number) ||
	       !has_need(&claims->needs, number);
}

/* Each family is named by its commonest member, if that is all there is to it. */
static json_t *describe_behind(json_t *behind)
{
	json_t *list = json_array(), *family, *count;
	const char *family_name, *name;
	json_object_foreach (behind, family_name, family) {
		const char *commonest = "";
		json_int_t most = 0, all = assertions_of(family);
		json_object_foreach (json_object_get(family, "needs"), name, count)
			if (json_integer_value(count) > most ||
			    (json_integer_value(count) == most && strcmp(name, commonest) < 0)) {
				most = json_integer_value(count);
				commonest = name;
			}
		json_array_append_new(
		    list, json_pack("{so sI}", "need",
		                    most == all ? json_string(commonest)
		                                : json_sprintf("%s (%s, ...)", family_name, commonest),
		                    "assertions", all));
	}
	return list;
}

static void describe_gain(json_t *cause, const struct reason *reason, const struct claims *claims)
{
	json_t *behind = json_object();
	add_to(cause, "alone", 0);
	FOR_EACH (blocked, reason->blocked) {
		struct need_set further = {0};
		FOR_EACH_NEED (number, &blocked->lacks)
			if (!stands_for(reason, number, claims))
				add_need(&further, need_numbered(number)->name);
		count_lacks(behind, &further, blocked->count);
		add_to(cause, "alone", next_need(&further, 0) < MAX_NEEDS ? 0 : blocked->count);
	}
	json_object_set_new(cause, "behind", describe_behind(behind));
	json_decref(behind);
}

void estimate_gains(const struct run *run, size_t lane, json_t *causes)
{
	struct survey survey = {0};
	FOR_EACH (script, run->scripts)
		find_proven(&survey, *script, &(*script)->gradings[lane]);
	FOR_EACH (script, run->scripts)
		find_blocked(&survey, *script, &(*script)->gradings[lane]);
	struct claims claims = {0};
	FOR_EACH (reason, survey.reasons) {
		find_own_feature(*reason);
		add_claims(&claims, *reason);
	}
	for (size_t i = 0; i < json_array_size(causes); i++) {
		json_t *cause = json_array_get(causes, i);
		const struct reason *reason = map_get(&survey.by_cause, string_at(cause, "cause"));
		if (reason && same(string_at(cause, "lane"), run->lanes.at[lane].name) &&
		    same(string_at(cause, "kind"), kind_names[CLEAN_DECLINE]))
			describe_gain(cause, reason, &claims);
	}
}
