#include "findings/lib/excerpt.h"

#include "lib/wasm/host/module.h"
#include "lib/wasm/stand-in.h"

enum choice { KEEPS_NO_ACTIONS, KEEPS_WRITES, KEEPS_ALL };

static bool *choose_steps(const struct plan *plan, const struct step *target, enum choice choice)
{
	bool *is_kept = allocate(plan->steps.count + 1, sizeof *is_kept);
	bool may_read = target->reads_state || offers_module(target->action);
	is_kept[target->number] = true;
	/* Needs point backwards, so one pass from the end finds them all. */
	for (uint32_t number = target->number; number; number--) {
		const struct step *step = &plan->steps.at[number - 1];
		bool acts = step->action == ACTION_INVOKE || is_host_action(step->action) ||
		            step->action == ACTION_INSTANTIATE;
		is_kept[number] |=
		    acts && step->group == target->group &&
		    (choice == KEEPS_ALL || (choice == KEEPS_WRITES && may_read && step->writes_state));
		if (is_kept[number] && step->instance)
			is_kept[step->instance->number] = true;
		for (uint32_t i = 0; is_kept[number] && i < step->import_count; i++)
			if (step->imports[i].provider)
				is_kept[step->imports[i].provider->number] = true;
	}
	return is_kept;
}

/* From the module's own imports, since a script may name a provider without registering it. */
static void add_module(struct entry *entry, const struct step *step, const char *folder)
{
	char *path = format("%s/%s.wasm", folder, step->module);
	entry->binary = read_file(path);
	free(path);
	if (!step->import_count)
		return;
	/* The providers' names are borrowed from it, so it stays. */
	const struct wasm_module *module = module_read(text_bytes(&entry->binary));
	struct map names = {0};
	for (uint32_t i = 0; module && i < step->import_count && i < module->imports.count; i++) {
		struct bytes name = module->imports.at[i].module;
		entry->is_hosted |= step->imports[i].export == STAND_IN;
		if (step->imports[i].provider && map_add(&names, escape(name)))
			APPEND(entry->providers, (struct provider){name, step->imports[i].provider->number});
	}
	map_free(&names);
}

struct split_script {
	struct plan plan;
	LIST(struct entry) entries; /* without their binaries */
};

/* Many excerpts may be cut from one script, which is read once. */
static const struct split_script *script_in(const char *folder)
{
	static struct map scripts;
	struct split_script *script = map_get(&scripts, folder);
	if (script)
		return script;
	map_set(&scripts, folder, script = allocate(1, sizeof *script));
	plan_read(&script->plan, format("%s/plan", folder));
	struct reader in = reader_open(format("%s/split", folder));
	for (struct directive directive; directive_next(&in, &directive);) {
		if (in.line > script->plan.steps.count)
			die("%s has more directives than steps", folder);
		const struct step *step = &script->plan.steps.at[in.line - 1];
		APPEND(script->entries,
		       (struct entry){.number = step->number,
		                      .action = step->action,
		                      .instance = step->instance ? step->instance->number : 0,
		                      .name = duplicate(directive.name),
		                      .arguments = step->arguments,
		                      .keyword = duplicate(directive.keyword),
		                      .expected = duplicate(directive.expected)});
	}
	return script;
}

/* A module that calls no import as it starts is a script's like any other. */
static bool needs_whole_recording(const struct step *step)
{
	return step->is_recorded && (!offers_module(step->action) || step->stops_at_import);
}

/* A look at memory or at a global shows what the last code to run has done. */
static const struct step *call_behind(const struct step *step)
{
	while (step->number > 1 && (is_host_action(step->action) || step->action == ACTION_GET))
		step--;
	return step->call;
}

struct excerpt excerpt_cut(const char *folder, uint64_t number, bool keeps_all)
{
	const struct split_script *script = script_in(folder);
	if (number < 1 || number > script->entries.count)
		die("there is no directive %" PRIu64, number);
	const struct step *target = &script->plan.steps.at[number - 1];
	bool is_recorded = needs_whole_recording(target);
	bool *is_kept = choose_steps(&script->plan, is_recorded ? call_behind(target) : target,
	                             is_recorded ? KEEPS_NO_ACTIONS
	                             : keeps_all ? KEEPS_ALL
	                                         : KEEPS_WRITES);
	struct excerpt excerpt = {0};
	for (size_t i = 0; i < number; i++) {
		const struct step *step = &script->plan.steps.at[i];
		if (!is_kept[i + 1] || step->action == ACTION_NONE)
			continue;
		APPEND(excerpt, script->entries.at[i]);
		if (offers_module(step->action) && *step->module)
			add_module(last_entry(&excerpt), step, folder);
	}
	if (is_recorded && excerpt.count)
		last_entry(&excerpt)->stands_for_recording = true;
	free(is_kept);
	return excerpt;
}

struct excerpt excerpt_read(struct excerpt_choice choice)
{
	if (!choice.folder)
		die("needs --modules; try --help");
	return excerpt_cut(choice.folder,
	                   choice.number ? flag_number("number", choice.number)
	                                 : script_in(choice.folder)->entries.count,
	                   choice.keeps_all);
}

struct excerpt excerpt_copy(const struct excerpt *excerpt)
{
	struct excerpt copy = {0};
	FOR_EACH (entry, *excerpt) {
		APPEND(copy, *entry);
		last_entry(&copy)->binary = (struct text){0};
		if (entry->binary.size)
			text_add(&last_entry(&copy)->binary, entry->binary.data, entry->binary.size);
	}
	return copy;
}

void excerpt_remove(struct excerpt *excerpt, size_t place)
{
	free(excerpt->at[place].binary.data);
	memmove(&excerpt->at[place], &excerpt->at[place + 1],
	        (--excerpt->count - place) * sizeof *excerpt->at);
}

void excerpt_shorten(struct excerpt *excerpt, size_t count)
{
	while (excerpt->count > count)
		excerpt_remove(excerpt, count);
}

void excerpt_free(struct excerpt *excerpt)
{
	FOR_EACH (entry, *excerpt)
		free(entry->binary.data);
	free(excerpt->at);
	*excerpt = (struct excerpt){0};
}

struct entry *entry_numbered(const struct excerpt *excerpt, uint32_t number)
{
	FOR_EACH (entry, *excerpt)
		if (entry->number == number)
			return entry;
	return NULL;
}

/* Modules that are only offered, and those that no assembler could read, have no code to edit. */
bool can_be_edited(const struct excerpt *excerpt)
{
	FOR_EACH (entry, *excerpt)
		if (entry->action == ACTION_VALIDATE || entry->action == ACTION_LINK ||
		    entry->stands_for_recording || (offers_module(entry->action) && !entry->binary.size))
			return false;
	return excerpt->count;
}
