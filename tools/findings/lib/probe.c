#include "findings/lib/probe.h"

#include "lib/record/shape.h"

typedef LIST(struct probe *) probe_list;

static LIST(word_list) settings;

void probes_start(struct lane_flags flags, char **command)
{
	if (!flags.trial || !flags.engine || !flags.switches || !*command)
		die("needs --trial, --engine, --switches and a command; try --help");
	trials_start(flags.trial, flags.engine, command);
	for (struct reader in = reader_open(flags.switches); record_next(&in, 1);) {
		word_list alternatives = {0};
		for (size_t i = 0; i < in.count; i++)
			APPEND(alternatives, duplicate(in.field[i]));
		APPEND(settings, alternatives);
	}
}

/* Grades them together, and gives those that no longer fail as they did. `passing` may be NULL. */
static probe_list changed_under(probe_list probes, const char *switches, probe_list *passing)
{
	struct trial *trials = allocate(probes.count, sizeof *trials);
	for (size_t i = 0; i < probes.count; i++)
		trials[i] = *probes.at[i]->trial;
	grade_trials(trials, probes.count, switches);
	probe_list changed = {0};
	for (size_t i = 0; i < probes.count; i++) {
		if (!fails_as(&trials[i], probes.at[i]->symptom, probes.at[i]->message))
			APPEND(changed, probes.at[i]);
		if (passing && passes(&trials[i]))
			APPEND(*passing, probes.at[i]);
	}
	free(trials);
	return changed;
}

static bool fails_under(struct probe *probe, const char *switches)
{
	probe_list changed = changed_under((probe_list){&probe, 1, 1}, switches, NULL);
	free(changed.at);
	return !changed.count;
}

/* The words with a run of them left out. */
static char *without_run(word_list words, size_t first, size_t size)
{
	struct text rest = {0};
	text_put(&rest, "");
	for (size_t i = 0; i < words.count; i++)
		if (i < first || i >= first + size)
			add_word(&rest, words.at[i]);
	return rest.data;
}

/* Of a failure that needs at least one. Runs are left out, of half the length each time. */
static const char *fewest_switches(struct probe *probe)
{
	const char *needed = probe->switches;
	word_list words = words_in(needed);
	for (size_t size = words.count; size > 1;) {
		size = (size + 1) / 2;
		for (size_t first = 0; first < words.count && size < words.count;) {
			char *rest = without_run(words, first, size);
			if (fails_under(probe, rest)) {
				free(words.at);
				words = words_in(needed = rest);
			} else {
				free(rest);
				first += size;
			}
		}
	}
	free(words.at);
	return needed;
}

/* Most failures have no cure. So switches are tried together, and halved where they have an effect.
 */
static void find_cures_among(probe_list probes, const char *const *switches, size_t count)
{
	if (!probes.count || !count)
		return;
	struct text tried = {0};
	add_word(&tried, probes.at[0]->cure.needs);
	for (size_t i = 0; i < count; i++)
		add_word(&tried, switches[i]);
	probe_list passing = {0}, changed = changed_under(probes, tried.data, &passing);
	if (count > 1) {
		find_cures_among(changed, switches, count / 2);
		find_cures_among(changed, switches + count / 2, count - count / 2);
	} else {
		FOR_EACH (probe, passing) {
			const char **cures = &(*probe)->cure.cures;
			*cures = format("%s%s%s", *cures, **cures ? " " : "", *switches);
		}
	}
	free(tried.data);
	free(passing.at);
	free(changed.at);
}

static bool is_needed(word_list setting, const char *needs)
{
	FOR_EACH (alternative, setting)
		if (has_word(needs, *alternative))
			return true;
	return false;
}

/* Of probes that need the same. The alternatives of one setting cannot be tried together. */
static void find_cures(probe_list probes, const char *needs)
{
	for (size_t place = 0; place < MAX_FIELDS; place++) {
		word_list switches = {0};
		FOR_EACH (setting, settings)
			if (place < setting->count && !is_needed(*setting, needs))
				APPEND(switches, setting->at[place]);
		find_cures_among(probes, switches.at, switches.count);
		free(switches.at);
	}
}

static void find_needs(struct probe *probes, size_t count)
{
	probe_list all = {0};
	for (struct probe *probe = probes; probe < probes + count; probe++)
		APPEND(all, probe)->cure = (struct cure){true, "", ""};
	probe_list needy = changed_under(all, "", NULL);
	FOR_EACH (probe, needy)
		(*probe)->cure = *(*probe)->switches && fails_under(*probe, (*probe)->switches)
		                     ? (struct cure){true, fewest_switches(*probe), ""}
		                     : UNKNOWN_CURE;
	free(all.at);
	free(needy.at);
}

void run_probes(struct probe *probes, size_t count)
{
	find_needs(probes, count);
	struct map done = {0};
	for (struct probe *first = probes; first < probes + count; first++) {
		if (!first->cure.is_known || !map_add(&done, first->cure.needs))
			continue;
		probe_list alike = {0};
		for (struct probe *probe = first; probe < probes + count; probe++)
			if (probe->cure.is_known && same(probe->cure.needs, first->cure.needs))
				APPEND(alike, probe);
		find_cures(alike, first->cure.needs);
		free(alike.at);
	}
	map_free(&done);
}
