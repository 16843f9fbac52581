#include "gate/verdict-gate/modules.h"

static const char *const origin_names[] = {"made-up", "own", "recorded"};

static enum origin origin_of(const struct script *script)
{
	return !script->calls ? RECORDED : script->calls->are_made_up ? MADE_UP : USERS_OWN;
}

module_list gather_modules(struct run *run)
{
	module_list modules = {0};
	struct map by_key = {0};
	FOR_EACH (each, run->scripts) {
		struct script *script = *each;
		const struct reach *reach = run->lanes.count ? script->gradings->reach : NULL;
		if (!reach)
			continue;
		/* Made-up calls are the same for equal modules, so each is shown under its own name. */
		enum origin origin = origin_of(script);
		char *key = format("%d %s", origin, origin == MADE_UP ? script->is.name : reach->module);
		struct module *module = map_get(&by_key, key);
		if (!module) {
			map_set(&by_key, key, module = allocate(1, sizeof *module));
			*module = (struct module){origin, .layout = reach};
			APPEND(modules, module);
		}
		APPEND(module->scripts, script);
		script->module = module;
		free(key);
	}
	map_free(&by_key);
	return modules;
}

uint32_t percent_of(struct share share)
{
	return share.blocks ? (uint32_t)(share.reached * 100 / share.blocks) : 100;
}

char *spell_share(struct share share)
{
	uint64_t tenths = share.blocks ? share.reached * 1000 / share.blocks : 1000;
	return format("%" PRIu64 ".%" PRIu64 "%%", tenths / 10, tenths % 10);
}

static uint64_t count_blocks(const struct reach *reach)
{
	uint64_t blocks = 0;
	FOR_EACH (function, reach->functions)
		blocks += function->blocks;
	return blocks;
}

struct share share_of_script(const struct reach *reach)
{
	return (struct share){count_marks(reach, 0, count_blocks(reach)), count_blocks(reach)};
}

/* With the first gap that any of its scripts has. The caller frees the marks. */
static struct reach joint_reach(const struct module *module, size_t lane)
{
	struct reach joint = *module->layout;
	joint.marks = (struct text){0};
	joint.gap = "";
	FOR_EACH (script, module->scripts) {
		const struct reach *reach = (*script)->gradings[lane].reach;
		if (reach) {
			join_marks(&joint, reach);
			joint.gap = *joint.gap ? joint.gap : reach->gap;
		}
	}
	return joint;
}

struct share share_of_module(const struct module *module, size_t lane)
{
	struct reach joint = joint_reach(module, lane);
	struct share share = share_of_script(&joint);
	free(joint.marks.data);
	return share;
}

/* A call that waits for an import is counted by the row with which it ends. */
static bool is_call(const struct verdict_record *row)
{
	return *row->export && !row->is_look && !same(row->keyword, "assert_import");
}

struct call_tally {
	json_int_t all, run;
	struct map by_export; /* a call of it that ran, or else the first */
};

static void count_calls(struct call_tally *tally, const struct grading *grading)
{
	FOR_EACH (row, grading->rows) {
		if (!is_call(row))
			continue;
		const struct verdict_record *known = map_get(&tally->by_export, row->export);
		if (!known || (has_run(row) && !has_run(known)))
			map_set(&tally->by_export, row->export, row);
		tally->all++;
		tally->run += has_run(row);
	}
}

static char *why_idle(const struct module *module, const char *export,
                      const struct verdict_record *call)
{
	if (call)
		return format("%s: %s", verdict_names[verdict_of(call->kind)], call->reason);
	const char *why = map_get(&(*module->scripts.at)->uncalled, export);
	return duplicate(why                          ? why
	                 : module->origin == RECORDED ? "not called in the recorded run"
	                                              : "not called by the script");
}

/* One that the script does not call may have run all the same, if the module calls it. */
static json_t *describe_idle_exports(const struct module *module, const struct call_tally *calls,
                                     const struct map *entered)
{
	json_t *list = json_array();
	FOR_EACH (export, module->layout->exports) {
		const struct verdict_record *call = map_get(&calls->by_export, export->name);
		char *index = format("%" PRIu32, export->function);
		if (call ? !has_run(call) : !map_get(entered, index)) {
			char *why = why_idle(module, export->name, call);
			json_array_append_new(list, json_pack("{ss ss}", "name", export->name, "why", why));
			free(why);
		}
		free(index);
	}
	return list;
}

static json_t *describe_lane_reach(const struct module *module, size_t lane,
                                   const struct call_tally *calls)
{
	struct reach joint = joint_reach(module, lane);
	struct map entered = {0}; /* functions, by index */
	json_t *by_function = json_array();
	uint64_t first = 0, all = 0;
	FOR_EACH (function, joint.functions) {
		uint64_t reached = count_marks(&joint, first, function->blocks);
		char *index = format("%" PRIu32, function->index);
		if (reached)
			map_add(&entered, index);
		free(index);
		json_array_append_new(by_function, json_integer((json_int_t)reached));
		first += function->blocks;
		all += reached;
	}
	json_t *object =
	    json_pack("{sI sI sI so so ss}", "calls_run", calls->run, "blocks_reached", (json_int_t)all,
	              "functions_reached", (json_int_t)entered.count, "reached", by_function,
	              "idle_exports", describe_idle_exports(module, calls, &entered), "gap", joint.gap);
	map_free(&entered);
	free(joint.marks.data);
	return object;
}

static json_t *describe_module(const struct run *run, const struct module *module)
{
	json_t *scripts = json_array(), *functions = json_array(), *lanes = json_array();
	FOR_EACH (script, module->scripts)
		json_array_append_new(scripts, json_string((*script)->is.path));
	FOR_EACH (function, module->layout->functions)
		json_array_append_new(functions, json_pack("{ss sI sI sI}", "name", function->name, "index",
		                                           (json_int_t)function->index, "size",
		                                           (json_int_t)function->size, "blocks",
		                                           (json_int_t)function->blocks));
	bool is_command = false;
	FOR_EACH (export, module->layout->exports)
		is_command |= same(export->name, "_start");
	json_int_t all_calls = 0;
	for (size_t lane = 0; lane < run->lanes.count; lane++) {
		struct call_tally calls = {0};
		FOR_EACH (script, module->scripts)
			count_calls(&calls, &(*script)->gradings[lane]);
		json_array_append_new(lanes, describe_lane_reach(module, lane, &calls));
		all_calls = calls.all;
		map_free(&calls.by_export);
	}
	return json_pack("{ss so ss sb sI sI so so}", "path", (*module->scripts.at)->is.path, "scripts",
	                 scripts, "kind", origin_names[module->origin], "is_command", is_command,
	                 "calls", all_calls, "blocks", (json_int_t)count_blocks(module->layout),
	                 "functions", functions, "lanes", lanes);
}

json_t *describe_modules(const struct run *run, module_list modules)
{
	json_t *list = json_array();
	FOR_EACH (module, modules)
		json_array_append_new(list, describe_module(run, *module));
	return list;
}

json_t *describe_program(const struct run *run, const struct script *script)
{
	const struct calls_record *calls = script->calls;
	if (!calls)
		return NULL;
	json_t *object = json_pack("{ss ss sI}", "script", calls->file, "change", calls->change,
	                           "memories", (json_int_t)calls->counts[COUNT_OF_MEMORIES]);
	if (!calls->are_made_up)
		return object;
	json_t *calls_run = json_array();
	for (size_t lane = 0; lane < run->lanes.count; lane++) {
		struct call_tally tally = {0};
		count_calls(&tally, &script->gradings[lane]);
		json_array_append_new(calls_run, json_integer(tally.run));
		map_free(&tally.by_export);
	}
	json_object_set_new(object, "calls_run", calls_run);
	json_object_set_new(object, "unreached", json_string(text_string(&script->uncalled_names)));
	for (size_t i = 0; i < CALL_COUNTS; i++)
		json_object_set_new(object, call_count_names[i], json_integer(calls->counts[i]));
	return object;
}

json_t *describe_bare_traps(const struct script *script)
{
	if (!script->bare_traps.count || origin_of(script) != USERS_OWN)
		return NULL;
	json_t *list = json_array();
	FOR_EACH (trap, script->bare_traps)
		json_array_append_new(list, json_pack("{sI ss ss}", "line", (json_int_t)trap->line,
		                                      "export", trap->export, "how", trap->how));
	return list;
}
