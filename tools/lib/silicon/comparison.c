#include "lib/silicon/comparison.h"

#include "lib/base/record.h"

static json_t *read_side(const struct manifest *manifest, const char *path, const char *side)
{
	json_t *root = read_json(path), *seeded = json_object_get(root, "seed_active");
	require_schema(path, root, RESULTS_SCHEMA);
	if (!same(string_at(root, "side"), side))
		die("%s: the side is '%s', not '%s'", path, string_at(root, "side"), side);
	if (!json_equal(json_object_get(root, "corpus_manifest_version"), manifest->version))
		die("%s: it is for another version of %s", path, manifest->path);
	if (!same(string_at(root, "corpus_manifest_sha256"), manifest->digest.hex))
		die("%s: it is for the manifest with the digest '%s', but that of %s is %s", path,
		    string_at(root, "corpus_manifest_sha256"), manifest->path, manifest->digest.hex);
	if (seeded && !json_is_boolean(seeded))
		die("%s: seed_active is neither true nor false", path);
	if (json_is_true(seeded) && same(side, "reference"))
		die("%s: the reference is seeded, and must never be altered", path);
	require_every_result(manifest, path, json_object_get(root, "results"));
	return root;
}

static json_t *introduce_side(const char *path, const json_t *side)
{
	return json_pack("{ss sb sO?}", "path", escape(bytes_of(path)), "seed_active",
	                 json_is_true(json_object_get(side, "seed_active")), "engine",
	                 json_object_get(side, "engine"));
}

/*
 * Why a test cannot be compared, or NULL. An illegal instruction under the emulator alone is no
 * excuse: it claimed to have whatever the test needs.
 */
static char *excuse_for(struct pair pair)
{
	const char *sut = after(pair.sut, "lacks="), *reference = after(pair.reference, "lacks=");
	if (sut && reference)
		return format("both sides lack %s", sut);
	if (sut)
		return format("the emulator lacks %s", sut);
	if (reference)
		return format("the silicon lacks %s", reference);
	if (same(pair.reference, "fault=SIGILL"))
		return duplicate("the silicon lacks the instruction");
	return NULL;
}

struct tally {
	json_t *tests, *divergences, *forms, *excuses;
	json_int_t not_compared;
	bool is_seeded, control_detected;
};

static const char *judge_control(struct tally *tally, struct pair pair)
{
	char *flipped = flip_bit_0(pair.reference);
	tally->control_detected = tally->is_seeded && flipped && same(pair.sut, flipped);
	free(flipped);
	return tally->control_detected ? "seed-detected" : "SEED-NOT-DETECTED";
}

static const char *judge_test(struct tally *tally, struct pair pair)
{
	char *excuse = excuse_for(pair);
	if (excuse) {
		json_int_t count = json_integer_value(json_object_get(tally->excuses, excuse));
		json_object_set_new(tally->excuses, excuse, json_integer(count + 1));
		tally->not_compared++;
		free(excuse);
		return "not-compared";
	}
	if (same(pair.sut, pair.reference))
		return "ok";
	json_array_append_new(tally->divergences, json_string(pair.test->id));
	group_divergence(tally->forms, pair);
	return "DIVERGENCE";
}

static struct tally judge_all(const struct manifest *manifest, json_t *sut, json_t *reference)
{
	struct tally tally = {.tests = json_array(),
	                      .divergences = json_array(),
	                      .forms = json_object(),
	                      .excuses = json_object(),
	                      .is_seeded = json_is_true(json_object_get(sut, "seed_active"))};
	FOR_EACH (test, manifest->tests) {
		struct pair pair = {test, string_at(json_object_get(sut, "results"), test->id),
		                    string_at(json_object_get(reference, "results"), test->id)};
		bool is_control = test == manifest->control;
		const char *status = is_control ? judge_control(&tally, pair) : judge_test(&tally, pair);
		bool match = same(pair.sut, pair.reference) && !same(status, "not-compared");
		json_array_append_new(tally.tests,
		                      json_pack("{ss sb ss ss sb ss}", "id", test->id, "is_seed",
		                                is_control, "sut", pair.sut, "reference", pair.reference,
		                                "match", match, "status", status));
	}
	return tally;
}

static void add_findings(json_t *report, const struct manifest *manifest, struct tally tally)
{
	json_int_t total = (json_int_t)manifest->tests.count;
	json_int_t diverged = (json_int_t)json_array_size(tally.divergences);
	bool detected = tally.control_detected, is_valid = detected && !diverged;
	if (tally.not_compared == total - 1)
		die("nothing but the control could be compared");

	json_object_set_new(report, "verdict", json_string(is_valid ? "VALID" : "INVALID"));
	json_object_set_new(report, "harness_valid", json_boolean(is_valid));
	json_object_set_new(report, "good_corpus_passes", json_boolean(!diverged));
	json_object_set_new(report, "seed_detected", json_boolean(detected));
	json_object_set_new(report, "counts",
	                    json_pack("{sI sI si sI si si}", "total", total, "non_seed", total - 1,
	                              "seed", 1, "non_seed_divergences", diverged, "seed_detected",
	                              detected, "seed_undetected", !detected));
	json_object_set_new(report, "not_compared", tally.excuses);
	json_object_set_new(report, "divergent_forms", tally.forms);
	json_object_set_new(report, "non_seed_divergences", tally.divergences);
	json_object_set_new(report, "seed_undetected",
	                    detected ? json_array() : json_pack("[s]", manifest->control->id));
	json_object_set_new(report, "tests", tally.tests);
}

bool compare_with_silicon(struct comparison_files files)
{
	if (!files.manifest || !files.sut || !files.reference || !files.out)
		die("needs --manifest, --sut, --reference and --out together; try --help");
	const char *inputs[] = {files.manifest, files.sut, files.reference, NULL};
	discard_output(files.out, inputs);
	discard_output(files.text, inputs);

	struct manifest manifest = manifest_read(files.manifest);
	require_control(&manifest);
	json_t *sut = read_side(&manifest, files.sut, "sut");
	json_t *reference = read_side(&manifest, files.reference, "reference");

	json_t *report = json_pack("{ss}", "schema", REPORT_SCHEMA);
	json_object_set(report, "corpus_manifest_version", manifest.version);
	json_object_set_new(report, "corpus_manifest_sha256", json_string(manifest.digest.hex));
	json_object_set_new(report, "sut", introduce_side(files.sut, sut));
	json_object_set_new(report, "reference", introduce_side(files.reference, reference));
	add_findings(report, &manifest, judge_all(&manifest, sut, reference));

	struct text text = {0};
	describe_report(&text, report);
	if (files.text)
		write_file(files.text, text_bytes(&text));
	write_json(files.out, report);
	fputs(text.data, stdout);
	close_file(stdout, "the report");
	return json_is_true(json_object_get(report, "harness_valid"));
}
