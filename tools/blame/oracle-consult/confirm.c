/* An oracle may have bugs too. An opinion that blames anyone is put to another, if there is one. */
#include "blame/oracle-consult/consultation.h"
#include "lib/oracle/opinion.h"

static bool clears_script(const struct checked_step *checked)
{
	return !checked->script_applies || satisfies(checked->oracle, checked->expected);
}

static bool awaits_confirmation(const struct checked_step *checked)
{
	bool is_explained = checked->is_disputed && !is_unexplained(checked);
	return checked->is_asked && checked->is_wrong && !is_explained && !checked->is_confirmed &&
	       checked->oracle.outcome != OUTCOME_MISTAKE &&
	       says_what_is_right(checked->oracle, checked->expected);
}

static bool objects(const struct checked_step *checked, struct result first, struct result second)
{
	bool backs_script = checked->script_applies && satisfies(second, checked->expected);
	return clears_script(checked) ? !backs_script && !results_agree(second, first) : backs_script;
}

static void note_objection(struct checked_step *checked, const struct oracle *first,
                           const struct oracle *second, struct result answer)
{
	struct text detail = {0};
	text_printf(&detail, "%s gives ", first->name);
	describe_result(&detail, checked->oracle);
	text_printf(&detail, ", but %s gives ", second->name);
	describe_result(&detail, answer);
	withhold(checked, format("the oracles %s and %s disagree", first->name, second->name));
	checked->oracle.detail = detail.data;
}

/* False if no group has an nth oracle to confirm what waits. */
static bool ask_nth(struct consultation *consultation, const struct result *first_answers, size_t n)
{
	struct assignment *seconds = allocate(consultation->plan.steps.count + 1, sizeof *seconds);
	bool asks_any = false;
	select_groups(consultation, 0, awaits_confirmation);
	FOR_EACH (group, consultation->groups) {
		struct assignment first = consultation->assignments[group->number];
		if (group->in_next_run)
			seconds[group->number].oracle =
			    confirming_oracle(&consultation->oracles, first.oracle, first.features, n);
		asks_any |= group->in_next_run = seconds[group->number].oracle;
	}
	struct result *answers = rerun_on(consultation, seconds);
	FOR_EACH (group, consultation->groups) {
		const struct oracle *first = consultation->assignments[group->number].oracle;
		FOR_EACH (checked, group->steps) {
			uint32_t number = (*checked)->step->number;
			if (!awaits_confirmation(*checked) ||
			    !says_what_is_right(answers[number], (*checked)->expected))
				continue;
			(*checked)->is_confirmed = true;
			if (objects(*checked, first_answers[number], answers[number]))
				note_objection(*checked, first, seconds[group->number].oracle, answers[number]);
		}
	}
	free(answers);
	free(seconds);
	return asks_any;
}

static void settle_alone(const struct consultation *consultation, const struct group *group)
{
	struct assignment first = consultation->assignments[group->number];
	if (first.oracle->kind == ORACLE_INTERPRETER)
		return;
	bool is_believed = first.oracle->kind == ORACLE_USERS && !*first.oracle->second_way_name;
	const char *remedy = oracle_remedy(&consultation->oracles, first.features);
	const char *doubt = format(is_believed ? "the oracle %s is believed alone"
	                                       : "no second oracle could confirm what %s gives",
	                           first.oracle->name);
	FOR_EACH (checked, group->steps) {
		if (!awaits_confirmation(*checked) || !clears_script(*checked))
			continue;
		if (!is_believed)
			withhold(*checked, doubt);
		(*checked)->oracle.doubt = doubt;
		(*checked)->oracle.remedy = remedy;
	}
}

void confirm_opinions(struct consultation *consultation, const struct result *first_answers)
{
	for (size_t n = 0; ask_nth(consultation, first_answers, n); n++)
		continue;
	FOR_EACH (group, consultation->groups)
		settle_alone(consultation, group);
}
