#include "lib/record/verdict.h"

const char *const verdict_fields[] = {
    [VERDICT_LINE] = "line",         [VERDICT_KEYWORD] = "keyword",
    [VERDICT_VERDICT] = "verdict",   [VERDICT_DETAIL] = "detail",
    [VERDICT_KIND] = "kind",         [VERDICT_REASON] = "reason",
    [VERDICT_EXPORT] = "export",     [VERDICT_MODULE_KEY] = "module-key",
    [VERDICT_KEY] = "key",           [VERDICT_SUSPECT] = "suspect",
    [VERDICT_BLAME] = "blame",       [VERDICT_SYMPTOM] = "symptom",
    [VERDICT_EXPECTED] = "expected", [VERDICT_GOT] = "got",
    [VERDICT_MARKS] = "marks",       [VERDICT_NAMELESS_KEYS] = "nameless-keys",
    [VERDICT_DOUBT] = "doubt",       [VERDICT_REMEDY] = "remedy",
    [VERDICT_FIELDS] = NULL,
};

enum verdict verdict_of(enum verdict_kind kind)
{
	static const enum verdict verdicts[VERDICT_KINDS] = {
	    [RAN_RIGHT] = PASS,         [REJECTED_INVALID] = PASS,   [NOTHING_TO_RUN] = PASS,
	    [RAN_WRONG] = FAIL,         [ACCEPTED_INVALID] = FAIL,   [COULD_NOT_RUN] = FAIL,
	    [CLEAN_DECLINE] = DECLINED, [COMPILER_CRASH] = DECLINED, [NOT_MODELLED] = UNSUPPORTED,
	    [NOT_APPLICABLE] = SKIPPED,
	};
	return verdicts[kind];
}

static const struct {
	const char *name, *plural;
	bool is_wild;
} symptoms[SYMPTOMS] = {
    [NO_SYMPTOM] = {"", "", false},
    [SYMPTOM_WRONG_VALUE] = {"wrong-value", "wrong results", false},
    [SYMPTOM_MISSING_TRAP] = {"missing-trap", "missing traps", false},
    [SYMPTOM_STRAY_TRAP] = {"stray-trap", "stray traps", false},
    [SYMPTOM_WRONG_TRAP] = {"wrong-trap", "wrong kinds of trap", false},
    [SYMPTOM_MISSING_EXCEPTION] = {"missing-exception", "missing exceptions", false},
    [SYMPTOM_STRAY_EXCEPTION] = {"stray-exception", "stray exceptions", false},
    [SYMPTOM_CRASH] = {"crash", "crashes", true},
    [SYMPTOM_HANG] = {"hang", "hangs", true},
    [SYMPTOM_BROKEN_CONVENTION] = {"broken-convention", "broken calling conventions", true},
    [SYMPTOM_ACCEPTED_INVALID] = {"accepted-invalid", "invalid modules accepted", false},
    [SYMPTOM_VALID_TODAY] = {"valid-today", "modules that are valid today", false},
    [SYMPTOM_MISSING_LINK_ERROR] = {"missing-link-error", "missing link errors", false},
    [SYMPTOM_STRAY_LINK_ERROR] = {"stray-link-error", "stray link errors", false},
    [SYMPTOM_NOTHING_TO_RUN] = {"nothing-to-run", "nothing to run", false},
};

const char *symptom_name(enum symptom symptom)
{
	return symptoms[symptom].name;
}

const char *symptom_plural(enum symptom symptom)
{
	return symptoms[symptom].plural;
}

bool is_wild(enum symptom symptom)
{
	return symptoms[symptom].is_wild;
}

static enum symptom read_symptom(const struct reader *in)
{
	for (enum symptom symptom = NO_SYMPTOM; symptom < SYMPTOMS; symptom++)
		if (same(in->field[VERDICT_SYMPTOM], symptoms[symptom].name))
			return symptom;
	die_at(in->name, in->line, "'%s' is not a symptom", in->field[VERDICT_SYMPTOM]);
}

struct verdict_record verdict_read(const struct reader *in)
{
	record_require(in, VERDICT_FIELDS);
	struct verdict_record verdict = {
	    .line = record_number(in, VERDICT_LINE),
	    .kind = (enum verdict_kind)RECORD_CHOICE(in, VERDICT_KIND, kind_names),
	    .keyword = in->field[VERDICT_KEYWORD],
	    .export = in->field[VERDICT_EXPORT],
	    .module_key = in->field[VERDICT_MODULE_KEY],
	    .key = in->field[VERDICT_KEY],
	    .detail = in->field[VERDICT_DETAIL],
	    .reason = in->field[VERDICT_REASON],
	    .blame = (enum blame)RECORD_CHOICE(in, VERDICT_BLAME, blame_names),
	    .symptom = read_symptom(in),
	    .expected = in->field[VERDICT_EXPECTED],
	    .got = in->field[VERDICT_GOT],
	    .suspect = in->field[VERDICT_SUSPECT],
	    .follows_decline = strchr(in->field[VERDICT_MARKS], 'd'),
	    .is_unsettled = strchr(in->field[VERDICT_MARKS], 'u'),
	    .is_look = strchr(in->field[VERDICT_MARKS], 'l'),
	    .is_intermittent = strchr(in->field[VERDICT_MARKS], 'i'),
	    .doubt = in->field[VERDICT_DOUBT],
	    .remedy = in->field[VERDICT_REMEDY],
	};
	char *nameless_keys = in->field[VERDICT_NAMELESS_KEYS];
	verdict.nameless_module_key = strsep(&nameless_keys, " ");
	verdict.nameless_key = nameless_keys;
	bool has_failed = verdict_of(verdict.kind) == FAIL;
	if (!nameless_keys ||
	    !same(in->field[VERDICT_VERDICT], verdict_names[verdict_of(verdict.kind)]) ||
	    (has_failed && (verdict.blame == NO_BLAME || verdict.symptom == NO_SYMPTOM)))
		die_at(in->name, in->line, "this verdict is damaged");
	return verdict;
}

struct verdict_record verdict_copy(struct verdict_record verdict)
{
	const char **strings[] = {&verdict.keyword,      &verdict.export,
	                          &verdict.module_key,   &verdict.key,
	                          &verdict.detail,       &verdict.reason,
	                          &verdict.expected,     &verdict.got,
	                          &verdict.suspect,      &verdict.nameless_module_key,
	                          &verdict.nameless_key, &verdict.doubt,
	                          &verdict.remedy};
	for (size_t i = 0; i < COUNT(strings); i++)
		*strings[i] = **strings[i] ? duplicate(*strings[i]) : "";
	return verdict;
}

void verdict_write(FILE *out, const struct verdict_record *verdict)
{
	const char marks[] = {verdict->follows_decline ? 'd' : '-', verdict->is_unsettled ? 'u' : '-',
	                      verdict->is_look ? 'l' : '-', verdict->is_intermittent ? 'i' : '-', '\0'};
	const char *const fields[VERDICT_FIELDS] = {
	    [VERDICT_KEYWORD] = verdict->keyword,
	    [VERDICT_VERDICT] = verdict_names[verdict_of(verdict->kind)],
	    [VERDICT_DETAIL] = verdict->detail,
	    [VERDICT_KIND] = kind_names[verdict->kind],
	    [VERDICT_REASON] = verdict->reason,
	    [VERDICT_EXPORT] = verdict->export,
	    [VERDICT_MODULE_KEY] = verdict->module_key,
	    [VERDICT_KEY] = verdict->key,
	    [VERDICT_SUSPECT] = verdict->suspect,
	    [VERDICT_BLAME] = blame_names[verdict->blame],
	    [VERDICT_SYMPTOM] = symptom_name(verdict->symptom),
	    [VERDICT_EXPECTED] = verdict->expected,
	    [VERDICT_GOT] = verdict->got,
	    [VERDICT_MARKS] = marks,
	    [VERDICT_NAMELESS_KEYS] = verdict->nameless_module_key,
	    [VERDICT_DOUBT] = verdict->doubt,
	    [VERDICT_REMEDY] = verdict->remedy,
	};
	fprintf(out, "%" PRIu32, verdict->line);
	for (size_t i = VERDICT_KEYWORD; i < VERDICT_FIELDS; i++) {
		fputc('\t', out);
		fputs(fields[i] ? fields[i] : "", out);
		if (i == VERDICT_NAMELESS_KEYS)
			fprintf(out, " %s", verdict->nameless_key ? verdict->nameless_key : "");
	}
	fputc('\n', out);
}
