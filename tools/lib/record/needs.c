#include "lib/record/needs.h"

#include "lib/base/map.h"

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

/* The first row whose pattern matches counts. With no family, a need is one of its own. */
static const struct {
	const char *pattern;
	enum feature feature;
	const char *family;
} kinds[] = {
    {"validation", FEATURE_VALIDATION, NULL},
    {"unread module", FEATURE_UNKNOWN, NULL},
    {"@(i64.???128|i64.mul_wide_?|pagesize|cont|cont.*|resume*|suspend|switch|f16x8.*)",
     FEATURE_PROPOSALS, NULL},
    {"@(*atomic.*|shared)", FEATURE_THREADS, "threads"},
    {"@(tag|try|try_table|throw|throw_ref|rethrow|?(null)exnref|?(no)exn)", FEATURE_EXCEPTIONS,
     "exceptions"},
    {"@(rec|sub|struct?(.*)|array?(.*)|i31?(.*)|any?(.*)|extern.*|eq|none|nofunc|noextern|br_on_cast*)",
     FEATURE_GC, "GC"},
    {"@(ref.@(i31|eq|test|cast)|@(any|eq|i31|struct|array|null|nullfunc|nullextern)ref)",
     FEATURE_GC, "GC"},
    {"@(ref|?(return_)call_ref|ref.as_non_null|br_on_*null)", FEATURE_TYPED_FUNCTIONS,
     "typed references"},
    {"*.relaxed_*", FEATURE_RELAXED_SIMD, "relaxed SIMD"},
    {"64-bit @(memories|tables)", FEATURE_MEMORY64, NULL},
    {"several memories", FEATURE_MULTI_MEMORY, NULL},
    {"return_call?(_indirect)", FEATURE_TAIL_CALLS, "tail calls"},
    {"extended constants", FEATURE_EXTENDED_CONSTANTS, NULL},
    {"@(v128?(.*)|[if]+([0-9])x+([0-9]).*)", FEATURE_SIMD, "SIMD"},
    {"@(memory.@(copy|fill|init)|table.@(copy|init)|data.drop|elem.drop)", FEATURE_BULK_MEMORY,
     "bulk memory"},
    {"@(externref|funcref|ref.*|table.*|several tables)", FEATURE_REFERENCES, "reference types"},
    {"several results", FEATURE_MULTI_VALUE, NULL},
    {"i??.trunc_sat_*", FEATURE_SATURATION, "saturating conversions"},
    {"i??.extend+([0-9])_s", FEATURE_SIGN_EXTENSION, "sign extension"},
    {"call_indirect", FEATURE_INDIRECT_CALLS, NULL},
    {"@(f64|f64.*|*.*_f64*)", FEATURE_FLOATS, "f64"},
    {"@(f32|f32.*|*.*_f32*)", FEATURE_FLOATS, "f32"},
    {"i??.@(load|store)*", FEATURE_MEMORY, "loads and stores"},
    {"memory.*", FEATURE_MEMORY, NULL},
    {"@(i64|i64.*|i32.wrap_i64)", FEATURE_CORE, "i64"},
    {"@(i32.!(const)|global.?et|block|loop|if|br|br_if|br_table|call|select|unreachable)",
     FEATURE_CORE, NULL},
    {"@(@(data|element) segments|start functions|imported *)", FEATURE_CORE, NULL},
};

static struct need needs[MAX_NEEDS];

static bool matches(const char *pattern, const char *name)
{
	return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static struct need describe(const char *name)
{
	enum { LONGEST_NAME = 48 };
	for (size_t i = 0; strlen(name) <= LONGEST_NAME && i < COUNT(kinds); i++)
		if (matches(kinds[i].pattern, name))
			return (struct need){
			    name, kinds[i].family ? kinds[i].family : name, kinds[i].feature,
			    matches("@(*.load*|*atomic.*|global.get|memory.*|table.*|*call_indirect)", name),
			    matches("@(*.store*|*atomic.*|global.set|*.@(grow|copy|fill|init|drop)|table.set)",
			            name)};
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
