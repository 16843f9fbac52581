#include "lib/silicon/wrap.h"

#include "lib/base/record.h"
#include "lib/silicon/manifest.h"

static char *trim(char *text)
{
	text += strspn(text, " ");
	for (size_t size = strlen(text); size && text[size - 1] == ' ';)
		text[--size] = '\0';
	return text;
}

static json_t *read_raw(const struct manifest *manifest, const char *path)
{
	json_t *results = json_object();
	for (struct reader in = reader_open(path); record_next(&in, 1);) {
		const char *id = trim(in.field[0]), *value = trim(in.field[1]);
		if (!*id && !*value && in.count <= 2)
			continue;
		if (in.count != 2 || !*value)
			die_at(in.name, in.line, "want an id, a tab and a value");
		if (!map_get(&manifest->ids, id))
			die_at(in.name, in.line, "the id '%s' is not in %s", id, manifest->path);
		if (json_object_get(results, id))
			die_at(in.name, in.line, "the id '%s' is repeated", id);
		if (json_object_set_new(results, id, json_string(value)))
			die_at(in.name, in.line, "the value is not UTF-8");
	}
	require_every_result(manifest, path, results);
	return results;
}

static void seed_control(const struct manifest *manifest, json_t *results)
{
	require_control(manifest);
	const char *id = manifest->control->id, *value = string_at(results, id);
	char *flipped = flip_bit_0(value);
	if (!flipped)
		die("the control '%s' gave '%s', which has no bit to flip", id, value);
	json_object_set_new(results, id, json_string(flipped));
	free(flipped);
}

void wrap_results(struct wrapping job)
{
	if (!job.manifest || !job.raw || !job.side || !job.out)
		die("needs --manifest, --raw, --side and --out together; try --help");
	discard_output(job.out, (const char *[]){job.manifest, job.raw, NULL});
	if (!same(job.side, "sut") && !same(job.side, "reference"))
		die("--side is sut or reference, not '%s'", job.side);
	if (job.seed && same(job.side, "reference"))
		die("--seed is refused for the reference, which is never altered");

	json_t *engine = parse_json("--engine-json", bytes_of(job.engine ? job.engine : "{}"));
	struct manifest manifest = manifest_read(job.manifest);
	json_t *results = read_raw(&manifest, job.raw), *in_order = json_object();
	if (job.seed)
		seed_control(&manifest, results);
	FOR_EACH (test, manifest.tests)
		json_object_set(in_order, test->id, json_object_get(results, test->id));

	json_t *root = json_pack("{ss ss}", "schema", RESULTS_SCHEMA, "side", job.side);
	json_object_set(root, "corpus_manifest_version", manifest.version);
	json_object_set_new(root, "corpus_manifest_sha256", json_string(manifest.digest.hex));
	json_object_set_new(root, "seed_active", json_boolean(job.seed));
	json_object_set_new(root, "engine", engine);
	json_object_set_new(root, "results", in_order);
	write_json(job.out, root);
}
