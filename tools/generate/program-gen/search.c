/*
 * Chooses the calls. In rounds, random calls and variations of those that were kept are tried, and
 * kept if they reach new blocks. Midway, plain calls of every export build up state. Calls that
 * trap or take long come last, where they spoil nothing.
 *
 * Each round runs what is kept again, and then its tries. The budget is of work, which is the same
 * on every machine and every oracle, and so the calls are too.
 */
#include "generate/program-gen/program.h"

enum {
	BUDGET = 900000000,
	ROUNDS = 10,
	ROUNDS_BEFORE_PLAIN_CALLS = 6,
	LEAST_ROUNDS = 2, /* even once all is reached, since they also find calls that trap */
	LEAST_DRAWS = 700,
	MOST_DRAWS = 3000, /* in a round, which has one for each of the module's blocks */
	PLAIN_CALLS = 160, /* kept whatever they reach */
	PLAIN_CALLS_OF_ONE = 24,
	TRAPS_OF_ONE = 2,
	MOST_LONG_CALLS = 3,
};

/* What has become of the tries of one export. */
struct export_tally {
	uint32_t endings[ENDINGS], tries;
	uint64_t work;
	/* Of those that trapped, and of those that ran out of fuel, the one with most new blocks. */
	struct call best_trap, best_endless;
	bool is_called; /* by one that is kept */
};

struct search {
	LIST(const struct wasm_export *) exports;
	struct export_tally *tallies; /* by the place among the module's exports */
	call_list kept, last;
	struct calls_record *record;
	uint32_t blocks;
	struct trial latest;
	uint64_t spent;
};

static struct export_tally *tally_of(const struct search *search, const struct wasm_export *export)
{
	return &search->tallies[export - subject.wasm->exports.at];
}

static const struct wasm_export *special_export(const char *name)
{
	FOR_EACH (export, subject.wasm->exports)
		if (export->kind == KIND_FUNCTION && bytes_are(export->name, name) &&
		    !signature_of(export)->params.count)
			return export;
	return NULL;
}

static struct call long_call(const struct wasm_export *export)
{
	struct call call = draw_call(export);
	call.fuel = LONG_FUEL;
	call.least_new = KEEP;
	return call;
}

static uint64_t work_of(call_list calls)
{
	uint64_t work = 0;
	FOR_EACH (call, calls)
		work += call->ending == UNTRIED ? FUEL_OF_ANY_CALL : call->work;
	return work;
}

static void run(struct search *search, call_list tries, uint64_t pool)
{
	search->latest = run_calls(search->kept, tries, pool);
	search->spent += search->latest.work_to_start + work_of(search->kept) + work_of(tries);
	show_progress(search->spent * 100 / BUDGET, search->latest.blocks, search->blocks);
}

static void count_if_dropped(struct search *search, const struct call *call)
{
	search->record->counts[COUNT_OF_ENDLESS] += call->ending == ENDLESS;
	search->record->counts[COUNT_OF_OPEN] += call->ending == OPEN;
}

/* False if the try is dropped. */
static bool take_try(struct search *search, struct export_tally *tally, struct call call)
{
	bool is_wanted = call.new_blocks >= (uint32_t)call.least_new;
	call.least_new = KEEP;
	call.was_new = call.new_blocks;
	if (call.ending == RETURNED && is_wanted) {
		if (call.was_new)
			learn_from(&call);
		APPEND(search->kept, call);
		return tally->is_called = true;
	}
	if (call.ending == TRAPPED && tally->endings[TRAPPED] <= TRAPS_OF_ONE) {
		APPEND(search->last, call);
		return true;
	}
	struct call *best = call.ending == TRAPPED                            ? &tally->best_trap
	                    : call.ending == ENDLESS && call.fuel == TRY_FUEL ? &tally->best_endless
	                                                                      : NULL;
	if (!best || call.new_blocks <= best->new_blocks)
		return false;
	free(best->arguments);
	*best = call;
	return true;
}

/* The pool is what the tries should cost. They are cut short at twice that. */
static void try_calls(struct search *search, call_list tries, uint64_t pool)
{
	run(search, tries, 2 * pool);
	FOR_EACH (call, tries) {
		struct export_tally *tally = tally_of(search, call->export);
		tally->endings[call->ending]++;
		tally->tries += call->ending != UNTRIED;
		tally->work += call->ending == UNTRIED ? 0 : call->work;
		count_if_dropped(search, call);
		if (!take_try(search, tally, *call))
			free(call->arguments);
	}
	free(tries.at);
}

static void try_plain_calls(struct search *search)
{
	size_t exports = search->exports.count, each = 1 + PLAIN_CALLS / exports;
	each = each < PLAIN_CALLS_OF_ONE ? each : PLAIN_CALLS_OF_ONE;
	call_list tries = {0};
	/* Each export first in its turn, and then in any order. */
	for (size_t i = 0; i < each * exports; i++) {
		APPEND(tries, draw_call(search->exports.at[i < exports ? i : draw_below(exports)]));
	}
	try_calls(search, tries, BUDGET / 4);
}

static bool is_worth_a_try(const struct search *search, const struct wasm_export *export,
                           uint64_t share)
{
	const struct export_tally *tally = tally_of(search, export);
	bool has_ended = tally->endings[RETURNED] || tally->endings[TRAPPED];
	if (!signature_of(export)->params.count && tally->tries && !tally->endings[RETURNED])
		return false;
	if (!has_ended && tally->endings[ENDLESS] >= LEAST_DRAWS / ROUNDS)
		return false;
	/* One whose tries cost more than their share gets fewer of them. */
	uint64_t usual = tally->tries ? tally->work / tally->tries : 0;
	return usual <= share || draw_below(usual) < share;
}

static int by_new_blocks(const void *left, const void *right)
{
	const struct call *a = left, *b = right;
	return a->new_blocks != b->new_blocks
	           ? (a->new_blocks < b->new_blocks) - (a->new_blocks > b->new_blocks)
	           : (a->export > b->export) - (a->export < b->export);
}

/* The tries that had come furthest when their fuel ran out, with more of it. */
static call_list second_chances(struct search *search, uint64_t pool)
{
	call_list tries = {0};
	FOR_EACH (export, search->exports)
		if (tally_of(search, *export)->best_endless.export)
			APPEND(tries, tally_of(search, *export)->best_endless);
	SORT(tries, by_new_blocks);
	size_t most = pool / 2 / SECOND_FUEL;
	tries.count = tries.count < most ? tries.count : most;
	FOR_EACH (call, tries) {
		call->fuel = SECOND_FUEL;
		tally_of(search, call->export)->best_endless = (struct call){0};
	}
	return tries;
}

static void draw_tries(const struct search *search, call_list *tries, uint64_t pool)
{
	size_t draws = search->blocks < LEAST_DRAWS  ? LEAST_DRAWS
	               : search->blocks > MOST_DRAWS ? MOST_DRAWS
	                                             : search->blocks;
	for (size_t left = draws; left; left--) {
		const struct wasm_export *export = search->exports.at[draw_below(search->exports.count)];
		const struct call *model = search->kept.count && chance(75)
		                               ? &search->kept.at[draw_below(search->kept.count)]
		                               : NULL;
		/* Those that once reached something new are the best to start from. */
		for (uint32_t again = 4; model && !model->was_new && again; again--)
			model = &search->kept.at[draw_below(search->kept.count)];
		bool is_varied = model && signature_of(model->export)->params.count;
		if (is_worth_a_try(search, is_varied ? model->export : export, pool / draws))
			APPEND(*tries, is_varied ? vary(model) : draw_call(export));
	}
}

/*
 * A call with senseless arguments may spoil the state for all that follow, as free() does. So the
 * first rounds keep only calls that are worth that risk.
 */
static int32_t least_new_in(const struct search *search, uint32_t round)
{
	enum { MOST = 16 };
	uint32_t hundredth = search->blocks / 100;
	return 1 + (int32_t)((hundredth < MOST ? hundredth : MOST) >> round);
}

/* There are fewer rounds where it costs much to begin one, so that half the work goes to tries. */
static void try_rounds(struct search *search, uint32_t first, uint32_t end)
{
	for (uint32_t round = first; round < end && search->spent < BUDGET; round++) {
		uint64_t left = BUDGET - search->spent,
		         to_begin = search->latest.work_to_start + work_of(search->kept),
		         rounds = left / (2 * to_begin);
		if (!rounds || (search->latest.blocks == search->blocks && round >= LEAST_ROUNDS))
			return;
		uint64_t pool = left / (rounds < ROUNDS - round ? rounds : ROUNDS - round) - to_begin;
		call_list tries = second_chances(search, pool);
		draw_tries(search, &tries, pool);
		FOR_EACH (call, tries)
			call->least_new = least_new_in(search, round);
		if (tries.count)
			try_calls(search, tries, pool);
	}
}

static void add_last_calls(struct search *search)
{
	/* What ran out of fuel with no arguments to blame may only be long. */
	size_t left = MOST_LONG_CALLS;
	FOR_EACH (export, search->exports) {
		const struct export_tally *tally = tally_of(search, *export);
		if (left && !signature_of(*export)->params.count && tally->endings[ENDLESS] &&
		    !tally->is_called) {
			APPEND(search->kept, long_call(*export));
			left--;
		}
	}
	FOR_EACH (export, search->exports)
		if (tally_of(search, *export)->best_trap.export)
			APPEND(search->kept, tally_of(search, *export)->best_trap);
	FOR_EACH (call, search->last)
		APPEND(search->kept, *call);
}

/* In their final order some calls meet another state, so all are run again until none is amiss. */
static void settle(struct search *search)
{
	enum { GENTLE_PASSES = 3 };
	call_list *calls = &search->kept;
	for (uint32_t pass = 0;; pass++) {
		run(search, (call_list){0}, 0);
		size_t count = 0, before = calls->count;
		bool is_spoilt = false;
		FOR_EACH (call, *calls) {
			bool is_amiss = call->ending != RETURNED && call->ending != TRAPPED;
			if (!call->export->name.data && call->ending != RETURNED)
				die("the start function of %s traps, does not end or computes a NaN, with stand-ins for its imports",
				    subject.name);
			if (is_amiss)
				tally_of(search, call->export)->endings[call->ending]++;
			count_if_dropped(search, call);
			is_spoilt |= is_amiss && pass >= GENTLE_PASSES;
			if (!is_amiss && !is_spoilt)
				calls->at[count++] = *call;
		}
		calls->count = count;
		if (count == before)
			return;
	}
}

static const char *why_uncalled(const struct wasm_export *export, const struct export_tally *tally)
{
	if (!can_draw_call(export))
		return "no call can be made up, for want of a reference";
	if (tally->endings[OPEN] > tally->endings[ENDLESS])
		return "the made-up calls ran out of stack, or had results that the spec leaves open";
	if (tally->endings[ENDLESS])
		return "no made-up call ended within the budget";
	return bytes_are(export->name, "__wasm_call_ctors") ? "left to _start or _initialize"
	                                                    : "the budget was spent on others";
}

static void write_uncalled(const struct search *search, FILE *out)
{
	FOR_EACH (export, search->exports)
		tally_of(search, *export)->is_called = false;
	FOR_EACH (call, search->kept)
		if (call->export->name.data)
			tally_of(search, call->export)->is_called = true;
	FOR_EACH (export, subject.wasm->exports) {
		const struct export_tally *tally = tally_of(search, export);
		if (export->kind != KIND_FUNCTION || tally->is_called)
			continue;
		char *name = escape(export->name);
		uncalled_write(out, (struct uncalled_record){search->record->script, name,
		                                             why_uncalled(export, tally)});
		free(name);
	}
}

static void count_reach(const struct search *search)
{
	uint32_t *counts = search->record->counts;
	FOR_EACH (function, subject.wasm->entities[KIND_FUNCTION])
		counts[COUNT_OF_FUNCTIONS] += function->import == WASM_NONE;
	counts[COUNT_OF_CALLS] = (uint32_t)search->kept.count - (subject.wasm->start != WASM_NONE);
	counts[COUNT_OF_BLOCKS] = search->blocks;
	counts[COUNT_OF_FUNCTIONS_REACHED] = (uint32_t)search->latest.functions;
	counts[COUNT_OF_BLOCKS_REACHED] = (uint32_t)search->latest.blocks;
}

/* Keeps the calls that come first, and lists the other exports. True if any takes arguments. */
static bool sort_exports(struct search *search)
{
	static struct wasm_export start = {.kind = KIND_FUNCTION};
	/* A command runs its constructors itself, and so does a library's _initialize. */
	const struct wasm_export *command_start = special_export("_start"),
	                         *constructors = special_export("__wasm_call_ctors"),
	                         *initialize = special_export("_initialize");
	if ((start.index = subject.wasm->start) != WASM_NONE)
		APPEND(search->kept, long_call(&start));
	if (initialize || (constructors && !command_start))
		APPEND(search->kept, long_call(initialize ? initialize : constructors));
	if (command_start)
		APPEND(search->kept, long_call(command_start));

	bool takes_arguments = false;
	FOR_EACH (export, subject.wasm->exports)
		if (export->kind == KIND_FUNCTION && can_draw_call(export) && export != command_start &&
		    export != constructors && export != initialize) {
			APPEND(search->exports, export);
			takes_arguments |= signature_of(export)->params.count;
		}
	return takes_arguments;
}

struct choice choose_calls(struct calls_record *record, FILE *records)
{
	static struct search search;
	search.record = record;
	search.tallies = allocate(subject.wasm->exports.count, sizeof *search.tallies);
	bool takes_arguments = sort_exports(&search);
	search.blocks = start_trials();

	if (takes_arguments || (search.exports.count && search.kept.count))
		settle(&search);
	if (takes_arguments)
		try_rounds(&search, 0, ROUNDS_BEFORE_PLAIN_CALLS);
	if (search.exports.count)
		try_plain_calls(&search);
	if (takes_arguments)
		try_rounds(&search, ROUNDS_BEFORE_PLAIN_CALLS, ROUNDS);
	add_last_calls(&search);
	settle(&search);
	count_reach(&search);
	write_uncalled(&search, records);
	return (struct choice){search.kept, search.latest};
}
