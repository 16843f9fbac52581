/*
 * Each program has its own mix: some features are left out and others are made common, which finds
 * more bugs than one mix for all (Groce et al., "Swarm Testing"; Livinskii et al., YARPGen).
 */
#include "generate/hunt-gen/hunt.h"
#include "generate/lib/lesson.h"
#include "generate/lib/proposals.h"
#include "lib/oracle/features.h"

/* A feature that a lane has always declined is still tried now and then. */
enum { LEAST_PERCENT = 1, STEERED_PERCENT = 99, CLOSE_UP_PERCENT = 15 };

struct policy policy;
static struct map lessons, allowed, weights;
static LIST(struct shape) findings;
/* The proposals that the lane and one oracle can run. */
struct offer {
	uint32_t proposals;
	bool is_wabts;
};
static LIST(struct offer) offers;
static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};

void read_lessons(const char *path)
{
	lessons = lessons_read(path);
}

void read_finding(const char *shape_path)
{
	struct shape shape;
	if (!shape_read(shape_path, &shape))
		die("%s is missing", shape_path);
	APPEND(findings, shape);
}

void read_proposals(const char *path)
{
	for (struct reader in = reader_open(path); record_next(&in, 2);)
		APPEND(offers, (struct offer){features_named(in.field[1]), same(in.field[0], "wabt")});
}

bool may_use(const char *feature)
{
	if (!map_get(&allowed, feature)) {
		/* A program uses a feature many times, so even a small risk is worth avoiding. */
		double runs = chance_to_run(map_get(&lessons, feature));
		double percent = 100 * runs * runs * runs * runs;
		map_set(&allowed, feature,
		        &numbers[chance(percent < (double)LEAST_PERCENT ? LEAST_PERCENT
		                                                        : (uint32_t)(percent + 1))]);
	}
	return *(const uint32_t *)map_get(&allowed, feature);
}

bool may_have(const struct operation *operation)
{
	bool synchronises = same(operation->family, "waits") || operation->opcode == OP_ATOMIC_FENCE;
	return !(operation->proposals & ~policy.proposals) && !(synchronises && policy.is_for_wabt) &&
	       may_use(operation->name);
}

bool has_type(wasm_type type)
{
	FOR_EACH (each, policy.types)
		if (*each == type)
			return true;
	return false;
}

void note_use(struct draft *draft, const char *feature)
{
	map_add(&draft->function->features, feature);
}

bool try_use(struct draft *draft, const char *feature)
{
	if (may_use(feature))
		note_use(draft, feature);
	return may_use(feature);
}

uint32_t weight_of(const char *feature)
{
	static const uint32_t choices[] = {0, 0, 0, 1, 1, 3, 10};
	if (policy.is_close_up)
		return !has_word("call several-results", feature);
	if (!map_get(&weights, feature))
		map_set(&weights, feature, &numbers[DRAW_FROM(choices)]);
	return *(const uint32_t *)map_get(&weights, feature);
}

const char *typed(const char *feature, wasm_type type)
{
	static struct map names;
	char name[100];
	snprintf(name, sizeof name, "%s:%s", feature,
	         type == NO_TYPE      ? "any"
	         : is_reference(type) ? "ref"
	                              : type_name(type));
	return map_intern(&names, name);
}

wasm_type draw_type(void)
{
	return policy.types.at[draw_below(policy.types.count)];
}

wasm_type draw_type_for(const char *role)
{
	wasm_type type = draw_type();
	return may_use(typed(role, type)) ? type : I32;
}

/* The reducer writes `add` where any operator would do, so to leave that out may not help. */
static bool is_plain(const char *word)
{
	return strstr(word, ".add") || same(word, "local.set") ||
	       has_word("i32.load i32.store data", word);
}

/* A bug needs every part of its shape, so leaving out any one avoids it. */
static void steer_away_from(const struct shape *shape)
{
	char *words = format("%s %s %s", shape->traits, shape->operators, shape->plumbing),
	     *rest = words;
	const char *chosen = NULL;
	uint32_t total = 0;
	for (const char *word; (word = strsep(&rest, " "));) {
		bool is_type = has_word("i64 f32 f64 v128", word);
		uint32_t weight = !*word ? 0 : is_type ? 1 : is_plain(word) ? 10 : 3000;
		if (weight && draw_below(total += weight) < weight)
			chosen = word;
	}
	/* A whole type is too much to give up for good. */
	if (chosen && chance(has_word("i64 f32 f64 v128", chosen) ? 50 : STEERED_PERCENT))
		map_set(&allowed, chosen, &numbers[false]);
	/* The operator may stand for others of its family that are as wrong. */
	const struct operation *operation = chosen ? operation_named(chosen) : NULL;
	if (operation && !has_word("arithmetic control variables", operation->family) && chance(25))
		map_set(&allowed, operation->family, &numbers[false]);
	free(words);
}

/* The greatest of the sizes that was drawn and that the lane is likely to take. */
static uint32_t draw_size(const char *name, const uint32_t sizes[5])
{
	for (size_t i = draw_below(5);; i--) {
		char *feature = format("%s<=%" PRIu32, name, sizes[i]);
		bool is_taken = !i || may_use(feature);
		if (is_taken)
			map_add(&policy.features, feature);
		free(feature);
		if (is_taken)
			return sizes[i];
	}
}

bool draw_feature(const char *feature, uint32_t percent)
{
	return chance(percent) && may_use(feature) && map_intern(&policy.features, feature);
}

/* A finding's shape has its own names for some. */
static bool is_avoided(enum proposal proposal)
{
	return (proposal == PROPOSAL_MULTI_MEMORY && !may_use("several-memories")) ||
	       (proposal == PROPOSAL_EXTENDED_CONST && !may_use("computed-constant"));
}

static void draw_proposals(void)
{
	/* Each has more than those before it, so the last gets most. */
	struct offer offer = {0};
	if (offers.count && chance(65))
		offer = offers.at[chance(60) ? offers.count - 1 : draw_below(offers.count)];
	policy.is_for_wabt = offer.is_wabts;
	for (size_t i = 0; i < COUNT(later_proposals); i++) {
		struct later_proposal later = later_proposals[i];
		uint32_t needed = ONLY(later.proposal) | later.needs;
		if (!(needed & ~offer.proposals) && !is_avoided(later.proposal) &&
		    draw_feature(proposal_names[later.proposal], later.percent))
			policy.proposals |= needed;
	}
	policy.shares_memory = HAS(THREADS) && draw_feature("shared-memory", 60);
}

static void draw_close_up(void)
{
	policy.is_close_up = true;
	for (wasm_type type = I64; type <= V128; type++)
		if (may_use(type_name(type)))
			for (uint32_t shares = type == V128 ? 6 * chance(40) : 1; shares--;)
				APPEND(policy.types, type);
	policy.depth = 1 + chance(30);
	policy.nodes = policy.params = 4;
	policy.functions = policy.calls = 24;
	policy.constant_percent = DRAW_FROM(((uint32_t[]){0, 30}));
	policy.extreme_percent = 50;
	policy.has_idioms = chance(40);
	policy.form_percent = policy.has_idioms ? 70 : 0;
	policy.proposals &=
	    ~(ONLY(PROPOSAL_GC) | ONLY(PROPOSAL_FUNCTION_REFERENCES) | ONLY(PROPOSAL_TRY_TABLE));
}

static void draw_mix(void)
{
	for (wasm_type type = I64; type <= V128; type++)
		if (chance(type == I64 ? 60 : 35) && may_use(type_name(type)))
			for (uint32_t shares = 1 + draw_below(type == V128 ? 6 : 3); shares--;)
				APPEND(policy.types, type);
	policy.depth = draw_size("depth", (uint32_t[]){1, 2, 3, 4, 6});
	policy.nodes = draw_size("nodes", (uint32_t[]){8, 16, 30, 60, 120});
	policy.params = draw_size("params", (uint32_t[]){2, 3, 4, 8, 14});
	policy.locals = draw_size("locals", (uint32_t[]){1, 3, 6, 12, 30});
	policy.statements = policy.nodes / (4 + draw_below(12));
	policy.functions = 6 + draw_below(10);
	policy.calls = 6;
	policy.constant_percent = DRAW_FROM(((uint32_t[]){10, 25, 50}));
	policy.extreme_percent = 20;
	policy.form_percent = DRAW_FROM(((uint32_t[]){0, 10, 25, 50}));
	if (HAS(GC) || HAS(TRY_TABLE) || HAS(TAIL_CALL))
		policy.form_percent = DRAW_FROM(((uint32_t[]){25, 50}));
	/* Only idioms have wide arithmetic. */
	policy.has_idioms = chance(40) || HAS(WIDE_ARITHMETIC);
	policy.has_references =
	    HAS(FUNCTION_REFERENCES) || draw_feature("references", HAS(TRY_TABLE) ? 40 : 10);
	policy.has_table = policy.has_references || HAS(TABLE64) || chance(30);
	/* Frames and branches that outgrow the short forms of an instruction. */
	if (draw_feature("long-functions", 2)) {
		policy.nodes = 1500;
		policy.locals = 300;
		policy.statements = 300;
		policy.functions = 2;
	} else if (draw_feature("import", 15)) {
		policy.has_host = chance(50);
		policy.modules += draw_below(4);
		policy.functions = 2 + policy.functions / policy.modules;
	}
}

void draw_policy(void)
{
	map_free(&allowed);
	map_free(&weights);
	map_free(&policy.features);
	free(policy.types.at);
	allowed = weights = (struct map){0};
	policy = (struct policy){.proposals = PROPOSALS_OF_VERSION_2, .modules = 1};
	FOR_EACH (finding, findings)
		steer_away_from(finding);

	APPEND(policy.types, I32);
	draw_proposals();
	if (chance(CLOSE_UP_PERCENT))
		draw_close_up();
	else
		draw_mix();
	choose_operators();
	choose_forms();
}
