/* isa-gate: reads each emulator's report and a baseline; writes one report, and what is new. */
#include "isa/isa-gate/baseline.h"
#include "lib/base/record.h"
#include "lib/silicon/manifest.h"

static const char usage[] =
    "usage: isa-gate --baseline FILE --out FILE [--coverage] [--record [--accept REASON]]\n"
    "                REPORT...\n"
    "Sorts diff-verdict's divergences into known and new. Writes the worst of the reports, with a\n"
    "summary of every one under \"runs\". Exits with 1 if anything is new, or a control was missed.\n"
    "  --coverage       also exit with 1 if any test was not compared\n"
    "  --record         rewrite the baseline, unless that would add to it\n"
    "  --accept REASON  the reason for which it may\n";

enum severity { CLEAN, ONLY_KNOWN, RED };

static struct baseline baseline;
static const char *accepted = "";
static bool records, wants_coverage;
static size_t new_forms, known_forms, stale_entries;

static char *escaped_at(const json_t *object, const char *key)
{
	return escape(bytes_of(string_at(object, key)));
}

/* Returns the form's standing. The entry changes even if it is not going to be written. */
static const char *gate_form(struct known *entry, const json_t *form, const char *version)
{
	uint32_t cases = (uint32_t)json_integer_value(json_object_get(form, "cases"));
	const char *digest = string_at(form, "cases_digest");
	const char *answers = string_at(form, "answers_digest");
	bool is_known = entry->cases == cases && same(entry->cases_digest, digest);
	const char *standing = is_known ? "known" : *accepted ? "recorded" : "NEW";

	printf("%s: %s: %s: %" PRIu32 " %s", standing, entry->emulator, entry->form, cases,
	       cases == 1 ? "case" : "cases");
	if (is_known)
		printf(": %s", entry->reason);
	else if (entry->cases)
		printf(", not the %" PRIu32 " in the baseline", entry->cases);
	putchar('\n');

	if (is_known && !same(entry->answers_digest, answers)) {
		printf("notice: %s: %s now diverges in another way\n", entry->emulator, entry->form);
		stale_entries++;
	}
	if (is_known || *accepted)
		known_forms++;
	else
		new_forms++;
	entry->cases = cases;
	entry->cases_digest = digest;
	entry->answers_digest = answers;
	entry->version = version;
	entry->reason = is_known ? entry->reason : accepted;
	entry->is_seen = true;
	return standing;
}

/* A form that was not compared this time has not been shown to be mended. */
static void keep_uncompared(const char *emulator, const json_t *report)
{
	size_t index;
	json_t *test;
	json_array_foreach (json_object_get(report, "tests"), index, test) {
		if (!same(string_at(test, "status"), "not-compared"))
			continue;
		char *name = form_of(string_at(test, "id")), *field = escape(bytes_of(name));
		baseline_entry(&baseline, emulator, field)->is_seen = true;
		free(name);
		free(field);
	}
}

static void drop_mended(const char *emulator)
{
	FOR_EACH (each, baseline.entries) {
		struct known *entry = *each;
		if (entry->is_seen || !same(entry->emulator, emulator))
			continue;
		printf("notice: %s: %s no longer diverges\n", emulator, entry->form);
		entry->cases = 0;
		stale_entries++;
	}
}

static enum severity gate_report(json_t *report)
{
	const json_t *engine = json_object_get(json_object_get(report, "sut"), "engine");
	const char *emulator = escaped_at(engine, "emulator"), *name;
	const char *version = escaped_at(engine, "qemu_version");
	size_t new_before = new_forms;
	json_t *form, *forms = json_object_get(report, "divergent_forms");
	json_object_foreach (forms, name, form) {
		struct known *entry = baseline_entry(&baseline, emulator, escape(bytes_of(name)));
		json_object_set_new(form, "standing", json_string(gate_form(entry, form, version)));
	}
	keep_uncompared(emulator, report);
	drop_mended(emulator);

	if (!json_is_true(json_object_get(report, "seed_detected"))) {
		printf("RED: %s: the control was not detected\n", emulator);
		records = false;
		return RED;
	}
	if (wants_coverage && json_object_size(json_object_get(report, "not_compared"))) {
		printf("RED: %s: some tests were not compared\n", emulator);
		return RED;
	}
	return new_forms > new_before ? RED : json_object_size(forms) ? ONLY_KNOWN : CLEAN;
}

static void conclude(const char *baseline_path, bool is_red)
{
	if (records && !new_forms) {
		baseline_write(&baseline, baseline_path);
		printf("wrote %s\n", escape(bytes_of(baseline_path)));
	} else if (new_forms) {
		puts("To record what is new as known, add RECORD=1 ACCEPT=\"reason\".");
	} else if (stale_entries) {
		puts("To bring the baseline up to date, add RECORD=1.");
	}
	printf("The gate %s. Instruction forms that diverge: %zu new, %zu known.\n",
	       is_red ? "is RED" : "holds", new_forms, known_forms);
}

int main(int argc, char **argv)
{
	const char *baseline_path = NULL, *out = NULL;
	char **paths = parse_flags(argc, argv, usage,
	                           (struct flag[]){{"baseline", &baseline_path, NULL},
	                                           {"out", &out, NULL},
	                                           {"coverage", NULL, &wants_coverage},
	                                           {"record", NULL, &records},
	                                           {"accept", &accepted, NULL},
	                                           {0}});
	if (!baseline_path || !out || !*paths)
		die("needs --baseline, --out and a report; try --help");
	accepted = records ? escape(bytes_of(accepted + strspn(accepted, " "))) : "";
	baseline = baseline_read(baseline_path);

	json_t *runs = json_array(), *worst = NULL;
	enum severity worst_severity = CLEAN;
	for (; *paths; paths++) {
		json_t *report = read_json(*paths), *summary = json_copy(report);
		require_schema(*paths, report, REPORT_SCHEMA);
		enum severity severity = gate_report(report);
		json_object_del(summary, "tests");
		json_array_append_new(runs, summary);
		if (!worst || severity > worst_severity) {
			worst = report;
			worst_severity = severity;
		}
	}
	int status = worst_severity == RED ? EXIT_DIFFERENT : 0;
	conclude(baseline_path, status);
	json_object_set_new(worst, "runs", runs);
	json_object_set_new(worst, "exit", json_integer(status));
	write_json(out, worst);
	close_file(stdout, "the summary");
	return status;
}
