/* Finds which bits of a result depend on computed NaNs, by giving those other signs and payloads.
 */
#include "blame/oracle-consult/consultation.h"
#include "lib/record/value.h"

enum { LAST_PATTERN = 8 };

/* Of one step: what the first run returned, and the bits of it that have differed in others. */
struct spread {
	struct result first;
	LIST(struct value) open_bits;
	bool has_varied;
};

static void widen(struct spread *spread, struct result answer)
{
	if (!spread->first.detail)
		spread->first = answer;
	spread->has_varied |= !same_answer(spread->first, answer);
	if (spread->first.outcome != OUTCOME_RETURN || answer.outcome != OUTCOME_RETURN)
		return;
	char *copies[] = {duplicate(spread->first.detail), duplicate(answer.detail)};
	char *firsts = copies[0], *others = copies[1], *first, *other;
	struct typed_value a, b;
	for (size_t i = 0; (first = next_word(&firsts, ' ')) && (other = next_word(&others, ' ')) &&
	                   value_parse(first, &a) && value_parse(other, &b);
	     i++) {
		if (i == spread->open_bits.count)
			APPEND(spread->open_bits, (struct value){0, 0});
		spread->open_bits.at[i].low |= a.bits.low ^ b.bits.low;
		spread->open_bits.at[i].high |= a.bits.high ^ b.bits.high;
		/* More bits than a NaN has free means a hash, whose others agree only by chance. */
		int open = __builtin_popcountll(spread->open_bits.at[i].low);
		if ((a.type == I32 && open > 24) || (a.type == I64 && open > 56))
			spread->open_bits.at[i].low = UINT64_MAX;
	}
	free(copies[0]);
	free(copies[1]);
}

static void allow_by_spread(struct checked_step *checked, const struct spread *spread)
{
	if (!spread->has_varied || is_in_doubt(&spread->first))
		return;
	const struct value *open = spread->open_bits.at;
	size_t count = spread->open_bits.count;
	char *compilers = expectation_of(checked->compiler);
	if (compilers && satisfies_but_for(spread->first, compilers, open, count))
		allow(&checked->of_compiler, FREEDOM_NAN);
	if (satisfies_but_for(spread->first, checked->expected, open, count))
		allow(&checked->of_script, FREEDOM_NAN);
	free(compilers);
}

void try_other_nans(struct consultation *consultation)
{
	struct spread *spreads = allocate(consultation->plan.steps.count + 1, sizeof *spreads);
	bool goes_on = select_groups(consultation, OPEN_NAN, may_be_explained);
	for (uint32_t pattern = NANS_ALL_CLEAR; goes_on && pattern <= LAST_PATTERN; pattern++) {
		FOR_EACH (group, consultation->groups)
			group->choices.nan_pattern = pattern;
		struct result *answers = rerun_with_choices(consultation);
		goes_on = false;
		FOR_EACH (group, consultation->groups) {
			if (!group->in_next_run)
				continue;
			allow_for_both(consultation, group, answers, FREEDOM_NAN);
			group->in_next_run = false;
			FOR_EACH (checked, group->steps) {
				struct spread *spread = &spreads[(*checked)->step->number];
				if (!may_be_explained(*checked))
					continue;
				widen(spread, answers[(*checked)->step->number]);
				allow_by_spread(*checked, spread);
				group->in_next_run |= may_be_explained(*checked) &&
				                      (pattern < NANS_ALTERNATING || spread->has_varied);
			}
			goes_on |= group->in_next_run;
		}
		free(answers);
	}
	FOR_EACH (group, consultation->groups)
		group->choices.nan_pattern = NANS_AS_THEY_COME;
	free(spreads);
}
