#include "findings/lib/excerpt.h"

#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"

static bool *choose_steps(const struct plan *plan, const struct step *target, bool keeps_all)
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
		    acts && step->group == target->group && (keeps_all || (may_read && step->writes_state));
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
	struct bytes binary;
	const struct wasm_module *module = load_module(folder, step->module, &binary);
	text_add(&entry->binary, binary.data, binary.size);
	struct map names = {0};
	for (uint32_t i = 0; module && i < step->import_count && i < module->imports.count; i++) {
		struct bytes name = module->imports.at[i].module;
		entry->is_hosted |= step->imports[i].export == STAND_IN;
		if (step->imports[i].provider && map_add(&names, escape(name)))
			APPEND(entry->providers, (struct provider){name, step->imports[i].provider->number});
	}
	map_free(&names);
}

struct excerpt excerpt_read(struct excerpt_choice choice)
{
	static struct plan plan;
	if (!choice.folder)
		die("needs --modules; try --help");
	plan_read(&plan, format("%s/plan", choice.folder));
	uint64_t target = choice.number ? flag_number("number", choice.number) : plan.steps.count;
	if (target < 1 || target > plan.steps.count)
		die("there is no directive %" PRIu64, target);
	bool *is_kept = choose_steps(&plan, &plan.steps.at[target - 1], choice.keeps_all);

	struct excerpt excerpt = {0};
	struct reader in = reader_open(format("%s/split", choice.folder));
	for (struct directive directive; in.line < target && directive_next(&in, &directive);) {
		const struct step *step = &plan.steps.at[in.line - 1];
		if (!is_kept[in.line] || step->action == ACTION_NONE)
			continue;
		struct entry entry = {.number = step->number,
		                      .action = step->action,
		                      .instance = step->instance ? step->instance->number : 0,
		                      .name = duplicate(directive.name),
		                      .arguments = step->arguments,
		                      .keyword = duplicate(directive.keyword),
		                      .expected = duplicate(directive.expected)};
		if (offers_module(step->action) && *step->module)
			add_module(&entry, step, choice.folder);
		APPEND(excerpt, entry);
	}
	free(is_kept);
	return excerpt;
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
