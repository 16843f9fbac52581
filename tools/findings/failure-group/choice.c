#include "findings/failure-group/choice.h"

#include "findings/failure-group/likeness.h"

/* For each lane and turn. A case is familiar if it has all that some finding needs, or its cure. */
enum { MOST_PROBED = 24, MOST_CHOSEN = 8, MOST_FAMILIAR = 4 };
enum { FEW_ENOUGH_TO_FINISH = 12, MOST_LAST_TURNS = 4 };

struct candidate {
	struct triage_case *each;
	size_t like_listed, like_found; /* how many of those it resembles */
	size_t place;
};
typedef LIST(struct candidate) candidate_list;

static uint32_t last_turn;

void repeat_turns(struct triage *triage, const char *path)
{
	struct map by_name = {0};
	FOR_EACH (each, triage->cases)
		if ((*each)->state == WAITING) {
			(*each)->state = PASSED_OVER;
			map_set(&by_name, first_failure(*each)->case_name, *each);
		}
	for (struct reader in = reader_open(path); record_next(&in, 2);) {
		struct triage_case *each = map_get(&by_name, in.field[0]);
		if (!each)
			die_at(in.name, in.line, "no miscompile is of this case");
		if (record_number(&in, 1) != last_turn)
			reduce_cases(triage);
		last_turn = record_number(&in, 1);
		each->state = WAITING;
	}
	reduce_cases(triage);
	map_free(&by_name);
}

/* A cure says more than looks do, once both are known. */
static bool is_like(const struct evidence *own, const struct evidence *found)
{
	if (!same_lane_and_symptom(own->failure, found->failure))
		return false;
	if (own->cure.is_known && found->cure.is_known && (*own->cure.cures || *found->cure.cures))
		return share_a_cure(&own->cure, &found->cure);
	return resembles(&found->shape, &own->shape);
}

static int least_familiar_first(const void *a, const void *b)
{
	const struct candidate *one = a, *other = b;
	if (one->like_listed != other->like_listed)
		return one->like_listed < other->like_listed ? -1 : 1;
	if (one->like_found != other->like_found)
		return one->like_found < other->like_found ? -1 : 1;
	return one->place < other->place ? -1 : 1;
}

static void rank(const struct triage *triage, candidate_list candidates)
{
	FOR_EACH (candidate, candidates) {
		const struct evidence *own = &candidate->each->excerpt;
		candidate->like_listed = candidate->like_found = 0;
		FOR_EACH (listed, triage->short_listed)
			candidate->like_listed += is_like(own, &(*listed)->excerpt);
		FOR_EACH (found, triage->done)
			if ((*found)->state == REDUCED && is_like(own, &(*found)->reduced))
				++*((*found)->listed ? &candidate->like_listed : &candidate->like_found);
	}
	SORT(candidates, least_familiar_first);
}

/* Counts one more of this kind in the failure's lane, unless there are that many already. */
static bool has_room(struct map *counts, const struct failure *failure, const char *kind,
                     size_t most)
{
	char *name = format("%s %s", failure->lane, kind);
	if (!map_get(counts, name))
		map_set(counts, name, allocate(1, sizeof(size_t)));
	size_t *count = map_get(counts, name);
	free(name);
	return *count < most && ++*count;
}

/* Those that look least familiar, ranked again once it is known what cures them. */
static candidate_list shortlist(const struct triage *triage)
{
	candidate_list all = {0}, few = {0};
	FOR_EACH (each, triage->cases)
		if ((*each)->state == PASSED_OVER)
			APPEND(all, (struct candidate){*each, .place = all.count});
	rank(triage, all);

	struct map counts = {0};
	case_list probed = {0};
	FOR_EACH (candidate, all) {
		const struct failure *failure = first_failure(candidate->each);
		/* Failures of one program mostly have one cause, and so do crashes with the same words. */
		const char *source = is_crash_with_words(failure) ? failure->message : failure->module_key;
		if (has_room(&counts, failure, source, 1) && has_room(&counts, failure, "", MOST_PROBED))
			APPEND(probed, APPEND(few, *candidate).each);
	}
	probe_cases(triage, probed);
	rank(triage, few);
	free(all.at), free(probed.at);
	return few;
}

/* False if it has found none to take. */
static bool take_some(struct triage *triage, const char *path, bool takes_those_like_listed)
{
	candidate_list candidates = shortlist(triage);
	struct map counts = {0};
	struct text turns = read_file(path);
	size_t size = turns.size;
	FOR_EACH (candidate, candidates) {
		const struct evidence *own = &candidate->each->excerpt;
		bool is_familiar = candidate->like_found && !takes_those_like_listed;
		if ((!candidate->like_listed || takes_those_like_listed) &&
		    (!*own->cure.cures || has_room(&counts, own->failure, own->cure.cures, 1)) &&
		    has_room(&counts, own->failure, "", is_familiar ? MOST_FAMILIAR : MOST_CHOSEN)) {
			candidate->each->state = WAITING;
			text_printf(&turns, "%s\t%" PRIu32 "\n", own->failure->case_name, last_turn + 1);
		}
	}
	bool has_taken = turns.size > size;
	write_file(path, text_bytes(&turns));
	last_turn += has_taken;
	reduce_cases(triage);
	match_listed(triage);
	free(turns.data), free(candidates.at);
	return has_taken;
}

void take_turn(struct triage *triage, const char *path)
{
	take_some(triage, path, false);
}

static size_t count_passed_over(const struct triage *triage)
{
	size_t count = 0;
	FOR_EACH (each, triage->cases)
		count += (*each)->state == PASSED_OVER;
	return count;
}

/* A failure that was passed over may be a new bug, so a hunt with none must reduce them all. */
void take_last_turns(struct triage *triage, const char *path)
{
	size_t found = count_new(group_cases(triage->cases));
	for (size_t turns_left = MOST_LAST_TURNS;
	     !found || turns_left || count_passed_over(triage) <= FEW_ENOUGH_TO_FINISH;) {
		if (!take_some(triage, path, !found))
			return;
		size_t before = found;
		found = count_new(group_cases(triage->cases));
		if (before)
			turns_left = found > before && turns_left ? turns_left - 1 : 0;
	}
}
