#include "lib/record/needs.h"

#include "lib/base/map.h"
#include "lib/record/shape.h"
#include "lib/wasm/host/operation.h"

#include <fnmatch.h>

const char *const feature_titles[FEATURES] = {
    [FEATURE_CORE] = "1.0: integers and control",
    [FEATURE_MEMORY] = "1.0: memory",
    [FEATURE_FLOATS] = "1.0: floats",
    [FEATURE_INDIRECT_CALLS] = "1.0: indirect calls",
    [FEATURE_SIGN_EXTENSION] = "Sign extension",
    [FEATURE_SATURATION] = "Saturating conversions",
    [FEATURE_MULTI_VALUE] = "Multiple values",
    [FEATURE_BULK_MEMORY] = "Bulk memory",
    [FEATURE_REFERENCES] = "Reference types",
    [FEATURE_SIMD] = "SIMD",
    [FEATURE_EXTENDED_CONSTANTS] = "Extended constants",
    [FEATURE_TAIL_CALLS] = "Tail calls",
    [FEATURE_MULTI_MEMORY] = "Multiple memories",
    [FEATURE_MEMORY64] = "Memory64",
    [FEATURE_RELAXED_SIMD] = "Relaxed SIMD",
    [FEATURE_TYPED_FUNCTIONS] = "Typed function references",
    [FEATURE_GC] = "Garbage collection",
    [FEATURE_EXCEPTIONS] = "Exceptions",
    [FEATURE_THREADS] = "Threads",
    [FEATURE_PROPOSALS] = "Other proposals",
    [FEATURE_UNKNOWN] = "Not classified",
    [FEATURE_VALIDATION] = "Refusing invalid modules",
};

/* With no family, a need is one of its own. */
struct need_kind {
	enum feature feature;
	const char *family;
};

static const struct need_kind by_proposal[PROPOSALS] = {
    [PROPOSAL_SIGN_EXTENSION] = {FEATURE_SIGN_EXTENSION, "sign extension"},
    [PROPOSAL_SATURATION] = {FEATURE_SATURATION, "saturating conversions"},
    [PROPOSAL_MULTI_VALUE] = {FEATURE_MULTI_VALUE, NULL},
    [PROPOSAL_BULK_MEMORY] = {FEATURE_BULK_MEMORY, "bulk memory"},
    [PROPOSAL_REFERENCE_TYPES] = {FEATURE_REFERENCES, "reference types"},
    [PROPOSAL_SIMD] = {FEATURE_SIMD, "SIMD"},
    [PROPOSAL_RELAXED_SIMD] = {FEATURE_RELAXED_SIMD, "relaxed SIMD"},
    [PROPOSAL_EXTENDED_CONST] = {FEATURE_EXTENDED_CONSTANTS, NULL},
    [PROPOSAL_TAIL_CALL] = {FEATURE_TAIL_CALLS, "tail calls"},
    [PROPOSAL_MULTI_MEMORY] = {FEATURE_MULTI_MEMORY, NULL},
    [PROPOSAL_MEMORY64] = {FEATURE_MEMORY64, NULL},
    [PROPOSAL_FUNCTION_REFERENCES] = {FEATURE_TYPED_FUNCTIONS, "typed references"},
    [PROPOSAL_GC] = {FEATURE_GC, "GC"},
    [PROPOSAL_EXCEPTIONS] = {FEATURE_EXCEPTIONS, "exceptions"},
    [PROPOSAL_TRY_TABLE] = {FEATURE_EXCEPTIONS, "exceptions"},
    [PROPOSAL_LEGACY_TRY] = {FEATURE_EXCEPTIONS, "exceptions"},
    [PROPOSAL_THREADS] = {FEATURE_THREADS, "threads"},
    [PROPOSAL_WIDE_ARITHMETIC] = {FEATURE_PROPOSALS, NULL},
};

/* The needs that are no instruction of the table. The first row whose pattern matches counts. */
static const struct {
	const char *pattern;
	const struct need_kind *kind;
} words[] = {
    {"validation", &(const struct need_kind){FEATURE_VALIDATION, NULL}},
    {"unread module", &(const struct need_kind){FEATURE_UNKNOWN, NULL}},
    {"@(pagesize|cont|cont.*|resume*|suspend|switch|f16x8.*)",
     &(const struct need_kind){FEATURE_PROPOSALS, NULL}},
    {"shared", &by_proposal[PROPOSAL_THREADS]},
    {"@(tag|?(null)exnref|?(no)exn)", &by_proposal[PROPOSAL_EXCEPTIONS]},
    {"@(rec|sub|struct|array|i31|any|eq|none|nofunc|noextern)", &by_proposal[PROPOSAL_GC]},
    {"@(any|eq|i31|struct|array|null|nullfunc|nullextern)ref", &by_proposal[PROPOSAL_GC]},
    {"ref", &by_proposal[PROPOSAL_FUNCTION_REFERENCES]},
    {"64-bit @(memories|tables)", &by_proposal[PROPOSAL_MEMORY64]},
    {"several memories", &by_proposal[PROPOSAL_MULTI_MEMORY]},
    {"extended constants", &by_proposal[PROPOSAL_EXTENDED_CONST]},
    {"v128", &by_proposal[PROPOSAL_SIMD]},
    {"@(externref|funcref|several tables)", &by_proposal[PROPOSAL_REFERENCE_TYPES]},
    {"several results", &by_proposal[PROPOSAL_MULTI_VALUE]},
    {"f64", &(const struct need_kind){FEATURE_FLOATS, "f64"}},
    {"f32", &(const struct need_kind){FEATURE_FLOATS, "f32"}},
    {"i64", &(const struct need_kind){FEATURE_CORE, "i64"}},
    {"@(@(data|element) segments|start functions|imported *)",
     &(const struct need_kind){FEATURE_CORE, NULL}},
};

static struct need needs[MAX_NEEDS];

static bool has_type(const struct operation *operation, wasm_type type)
{
	return *operation->gives == type || *operation->takes == type || operation->takes[1] == type;
}

static struct need_kind kind_of(const struct operation *operation)
{
	if (operation->proposals)
		return by_proposal[__builtin_ctz(operation->proposals)];
	if (operation->opcode == OP_CALL_INDIRECT)
		return (struct need_kind){FEATURE_INDIRECT_CALLS, NULL};
	if (has_type(operation, F64) || has_type(operation, F32))
		return (struct need_kind){FEATURE_FLOATS, has_type(operation, F64) ? "f64" : "f32"};
	if (operation->effects & USES_MEMORY || same(operation->family, "memories"))
		return (struct need_kind){FEATURE_MEMORY,
		                          operation->effects & USES_MEMORY ? "loads and stores" : NULL};
	return (struct need_kind){FEATURE_CORE, has_type(operation, I64) ? "i64" : NULL};
}

static struct need describe(const char *name)
{
	enum { LONGEST_NAME = 48 };
	const struct operation *operation = operation_named(name);
	/* No compiler is without these. */
	if (operation &&
	    has_word("nop else end return drop local.get local.set local.tee i32.const", name))
		return (struct need){0};
	if (operation) {
		struct need_kind kind = kind_of(operation);
		bool only_writes =
		    operation->opcode == OP_GLOBAL_SET ||
		    (has_immediate(operation->opcode, MEMORY_ARGUMENT) && !operation->give_count);
		return (struct need){name, kind.family ? kind.family : name, kind.feature,
		                     operation->effects & READS_STATE && !only_writes,
		                     operation->effects & WRITES_STATE};
	}
	for (size_t i = 0; strlen(name) <= LONGEST_NAME && i < COUNT(words); i++)
		if (fnmatch(words[i].pattern, name, FNM_EXTMATCH) == 0)
			return (struct need){name, words[i].kind->family ? words[i].kind->family : name,
			                     words[i].kind->feature, false, false};
	return (struct need){0};
}

void add_need(struct need_set *set, const char *name)
{
	static const struct need no_need;
	static struct map by_name;
	static size_t count;
	const struct need *need = map_get(&by_name, name);
	if (!need && count < MAX_NEEDS) {
		needs[count] = describe(map_intern(&by_name, name));
		need = needs[count].name ? &needs[count++] : &no_need;
		map_set(&by_name, name, need);
	}
	if (need && need->name)
		set->bits[(need - needs) / 64] |= UINT64_C(1) << (need - needs) % 64;
}

const struct need *need_numbered(size_t number)
{
	return &needs[number];
}

bool has_need(const struct need_set *set, size_t number)
{
	return set->bits[number / 64] >> number % 64 & 1;
}

size_t next_need(const struct need_set *set, size_t number)
{
	for (; number < MAX_NEEDS; number = (number | 63) + 1) {
		uint64_t rest = set->bits[number / 64] >> number % 64;
		if (rest)
			return number + (size_t)__builtin_ctzll(rest);
	}
	return MAX_NEEDS;
}

bool add_needs(struct need_set *set, const struct need_set *more)
{
	uint64_t added = 0;
	for (size_t i = 0; i < COUNT(set->bits); i++) {
		added |= more->bits[i] & ~set->bits[i];
		set->bits[i] |= more->bits[i];
	}
	return added;
}

static struct need_set read_set(char *names)
{
	struct need_set set = {0};
	for (const char *name; (name = next_word(&names, ','));)
		add_need(&set, name);
	return set;
}

struct needs_record needs_read(const struct reader *in)
{
	enum { SCRIPT = 1, DIRECTIVES, OWN, EARLIER };
	record_require(in, DIRECTIVES + 1);
	return (struct needs_record){in->field[SCRIPT], record_number(in, DIRECTIVES),
	                             read_set(in->field[OWN]), read_set(in->field[EARLIER])};
}

static void write_set(FILE *out, const struct need_set *set)
{
	const char *separator = "";
	fputc('\t', out);
	FOR_EACH_NEED (number, set) {
		fputs(separator, out);
		fputs(needs[number].name, out);
		separator = ",";
	}
}

void needs_write(FILE *out, const struct needs_record *record)
{
	fprintf(out, "needs\t%s\t%" PRIu32, record->script, record->count);
	write_set(out, &record->own);
	write_set(out, &record->earlier);
	fputc('\n', out);
}
