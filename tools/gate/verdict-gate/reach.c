/* Holds the reach of a module's script against REACH, and against what the baseline lists. */
#include "gate/verdict-gate/gate.h"

enum { USUAL_LEAST_PERCENT = 50 };

/* Whether the first is under so many tenths of the second. */
static bool is_under(struct share share, uint64_t tenths, struct share other)
{
	return share.blocks && other.blocks &&
	       10.0 * (double)share.reached * (double)other.blocks <
	           (double)tenths * (double)other.reached * (double)share.blocks;
}

bool is_measured(const struct reach *reach)
{
	return reach && (reach->marks.size || !*reach->gap);
}

static struct reach_change with_gap(enum change change, const char *words, const char *gap)
{
	return (struct reach_change){change,
	                             *gap ? format("%s; it may be more, since %s", words, gap) : words};
}

/* A shard may have only some of a module's scripts, so it leaves them to `merge`. */
static uint32_t least_percent(const struct gate *gate, const struct module *module)
{
	if (module->origin != MADE_UP && is_one_shard(&gate->run))
		return 0;
	if (gate->least_reach >= 0)
		return (uint32_t)gate->least_reach;
	return module->origin == MADE_UP ? USUAL_LEAST_PERCENT : 0;
}

static bool has_new_decline(const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->pairs.all.count; i++)
		if (comparison->changes[i] == MODULE_DECLINED)
			return true;
	return false;
}

struct reach_change change_of_reach(const struct gate *gate, const struct comparison *comparison,
                                    size_t lane)
{
	const struct module *module = comparison->script->module;
	const struct reach *reach = comparison->reach;
	const struct listing *listing = comparison->listing;
	struct share now = share_of_script(reach), listed = listing->reach.share;
	/* Of a module that is declined whole, all has been said. */
	if (!now.reached && has_new_decline(comparison))
		return (struct reach_change){NO_CHANGE, ""};
	if (listing->reach.is_listed && is_measured(reach) && is_under(now, 9, listed))
		return with_gap(REACH_FELL,
		                format("its calls reach %s of the blocks, and the baseline lists %s",
		                       spell_share(now), spell_share(listed)),
		                reach->gap);

	uint32_t least = least_percent(gate, module);
	bool is_known = listing->entries.count,
	     is_excused = listing->reach.is_listed ? is_measured(reach) && percent_of(listed) < least
	                                           : is_known && gate->least_reach < 0;
	if (least && !is_excused && (!is_measured(reach) || percent_of(now) < least)) {
		struct share whole = share_of_module(module, lane);
		if (!is_measured(reach))
			return (struct reach_change){
			    LOW_REACH,
			    format("REACH is %" PRIu32 ", and the reach is not known: %s", least, reach->gap)};
		if (percent_of(whole) < least)
			return with_gap(LOW_REACH,
			                format("the calls reach %s of the blocks, and REACH asks for %" PRIu32
			                       "%%",
			                       spell_share(whole), least),
			                reach->gap);
	}

	if (listing->reach.is_listed && !is_measured(reach))
		return (struct reach_change){REACH_UNLISTED, format("it is not known: %s", reach->gap)};
	if (listing->reach.is_listed ? is_under(listed, 9, now) : is_known && is_measured(reach))
		return (struct reach_change){
		    REACH_UNLISTED,
		    format("its calls reach %s of the blocks, and the baseline lists %s", spell_share(now),
		           listing->reach.is_listed ? spell_share(listed) : "no reach")};
	return (struct reach_change){NO_CHANGE, ""};
}
