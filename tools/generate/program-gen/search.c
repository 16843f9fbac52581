/*
 * Chooses the calls. Random ones build up state, and then variations of those that were kept are
 * kept too if they reach a new block. Calls that trap or take long come last, where they spoil
 * nothing.
 */
#include "generate/program-gen/program.h"

enum {
	ROUNDS = 10,
	TRIES_IN_A_ROUND = 700,
	PLAIN_CALLS = 160, /* kept whatever they reach */
	PLAIN_CALLS_OF_ONE = 24,
	TRAPS_OF_ONE = 2,
	MOST_LONG_CALLS = 3,
	USUAL_MEMORY = 1 << 19, /* a larger one takes longer to look at, and so gets fewer calls */
};

static bool has_plain_types(const struct wasm_export *export)
{
	bool has = true;
	FOR_EACH (type, signature_of(export)->params)
		has &= *type <= V128;
	FOR_EACH (type, signature_of(export)->results)
		has &= *type <= V128;
	return has;
}

static const struct wasm_export *special_export(const char *name)
{
	FOR_EACH (export, subject.wasm->exports)
		if (export->kind == KIND_FUNCTION && bytes_are(export->name, name) &&
		    !signature_of(export)->params.count && has_plain_types(export))
			return export;
	return NULL;
}

static struct call long_call(const struct wasm_export *export)
{
	struct call call = draw_call(export);
	call.fuel = LONG_FUEL;
	call.keeping = KEEP;
	return call;
}

struct search {
	LIST(const struct wasm_export *) exports;
	call_list kept, last;
	struct reach *reach;
};

static size_t count_calls_of(call_list calls, const struct wasm_export *export)
{
	size_t count = 0;
	FOR_EACH (call, calls)
		count += call->export == export;
	return count;
}

static size_t scaled(size_t count)
{
	return subject.memory_size > USUAL_MEMORY ? 1 + count * USUAL_MEMORY / subject.memory_size
	                                          : count;
}

/* Runs what is kept, and then the tries. */
static void try_calls(struct search *search, call_list tries)
{
	call_list all = {0};
	FOR_EACH (call, search->kept)
		APPEND(all, *call);
	FOR_EACH (call, tries)
		APPEND(all, *call);
	size_t first = search->kept.count;
	run_calls(all);
	for (struct call *call = all.at + first; call < all.at + all.count; call++) {
		search->reach->counts[REACH_ENDLESS] += call->is_endless;
		search->reach->counts[REACH_OPEN] += call->is_open && !call->is_endless;
		bool is_clean = !call->is_endless && !call->is_open,
		     is_wanted = call->new_blocks || call->keeping == KEEP_IF_CLEAN;
		call->keeping = KEEP;
		if (is_clean && call->has_returned && is_wanted)
			APPEND(search->kept, *call);
		else if (is_clean && !call->has_returned &&
		         count_calls_of(search->last, call->export) < TRAPS_OF_ONE)
			APPEND(search->last, *call);
		else
			free(call->arguments);
	}
	free(all.at);
	free(tries.at);
}

static void try_plain_calls(struct search *search, size_t each)
{
	call_list tries = {0};
	size_t exports = search->exports.count;
	/* Each export first in its turn, and then in any order. */
	for (size_t i = 0; i < each * exports; i++) {
		APPEND(tries, draw_call(search->exports.at[i < exports ? i : draw_below(exports)]));
		tries.at[i].keeping = KEEP_IF_CLEAN;
	}
	try_calls(search, tries);
}

static void try_variations(struct search *search)
{
	call_list tries = {0};
	for (size_t left = scaled(TRIES_IN_A_ROUND); left; left--) {
		const struct wasm_export *export = search->exports.at[draw_below(search->exports.count)];
		const struct call *model = search->kept.count && chance(75)
		                               ? &search->kept.at[draw_below(search->kept.count)]
		                               : NULL;
		/* Those that once reached something new are the best to start from. */
		for (uint32_t again = 4; model && !model->new_blocks && again; again--)
			model = &search->kept.at[draw_below(search->kept.count)];
		bool is_varied =
		    model && model->fuel == SEARCH_FUEL && signature_of(model->export)->params.count;
		if (is_varied || signature_of(export)->params.count || count_calls_of(search->kept, export))
			APPEND(tries, is_varied ? vary(model) : draw_call(export));
	}
	try_calls(search, tries);
}

/* What ran out of fuel with no arguments to blame may only be long. */
static void add_long_calls(struct search *search)
{
	size_t left = MOST_LONG_CALLS;
	FOR_EACH (export, search->exports)
		if (left && !signature_of(*export)->params.count &&
		    !count_calls_of(search->kept, *export) && !count_calls_of(search->last, *export)) {
			APPEND(search->kept, long_call(*export));
			left--;
		}
}

/* In their final order some calls meet another state, so all are tried again until none is amiss.
 */
static struct measure settle(struct search *search)
{
	enum { GENTLE_PASSES = 3 };
	call_list *calls = &search->kept;
	for (uint32_t pass = 0;; pass++) {
		struct measure measure = run_calls(*calls);
		size_t count = 0, before = calls->count;
		bool is_spoilt = false;
		FOR_EACH (call, *calls) {
			bool is_amiss = call->is_endless || call->is_open;
			if (!call->export->name.data && (is_amiss || !call->has_returned))
				die("the start function of %s traps, does not end or computes a NaN, with stand-ins for its imports",
				    subject.name);
			search->reach->counts[call->is_endless ? REACH_ENDLESS : REACH_OPEN] += is_amiss;
			is_spoilt |= is_amiss && pass >= GENTLE_PASSES;
			if (!is_amiss && !is_spoilt)
				calls->at[count++] = *call;
		}
		calls->count = count;
		if (count == before)
			return measure;
	}
}

static void describe_reach(const struct search *search, struct measure measure)
{
	struct reach *reach = search->reach;
	struct text unreached = {0};
	FOR_EACH (export, subject.wasm->exports)
		if (export->kind == KIND_FUNCTION && !count_calls_of(search->kept, export)) {
			text_put(&unreached, unreached.size ? ", " : "");
			escape_into(&unreached, export->name);
		}
	reach->unreached = text_string(&unreached);
	FOR_EACH (function, subject.wasm->entities[KIND_FUNCTION])
		reach->counts[REACH_FUNCTIONS] += function->import == WASM_NONE;
	reach->counts[REACH_CALLS] = (uint32_t)search->kept.count - (subject.wasm->start != WASM_NONE);
	reach->counts[REACH_FUNCTIONS_REACHED] = measure.functions;
	reach->counts[REACH_BLOCKS] = measure.all_blocks;
	reach->counts[REACH_BLOCKS_REACHED] = measure.blocks;
}

call_list choose_calls(struct reach *reach)
{
	static struct wasm_export start = {.kind = KIND_FUNCTION};
	static struct search search;
	search.reach = reach;
	/* A command runs its constructors itself, and so does a library's _initialize. */
	const struct wasm_export *command_start = special_export("_start"),
	                         *constructors = special_export("__wasm_call_ctors"),
	                         *initialize = special_export("_initialize");
	if ((start.index = subject.wasm->start) != WASM_NONE)
		APPEND(search.kept, long_call(&start));
	if (initialize || (constructors && !command_start))
		APPEND(search.kept, long_call(initialize ? initialize : constructors));
	if (command_start)
		APPEND(search.kept, long_call(command_start));

	call_list possible = {0};
	bool takes_arguments = false;
	FOR_EACH (call, search.kept)
		APPEND(possible, *call);
	FOR_EACH (export, subject.wasm->exports)
		if (export->kind == KIND_FUNCTION && has_plain_types(export) && export != command_start &&
		    export != constructors && export != initialize) {
			APPEND(search.exports, export);
			APPEND(possible, (struct call){.export = export});
			takes_arguments |= signature_of(export)->params.count;
		}
	start_probing(possible);

	if (search.exports.count) {
		size_t each = 1 + scaled(PLAIN_CALLS) / search.exports.count;
		if (search.kept.count)
			settle(&search);
		try_plain_calls(&search, each < PLAIN_CALLS_OF_ONE ? each : PLAIN_CALLS_OF_ONE);
	}
	for (uint32_t round = 0; takes_arguments && round < ROUNDS; round++)
		try_variations(&search);
	add_long_calls(&search);
	FOR_EACH (call, search.last)
		APPEND(search.kept, *call);
	describe_reach(&search, settle(&search));
	return search.kept;
}
