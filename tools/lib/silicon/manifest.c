#include "lib/silicon/manifest.h"

#include <ctype.h>

/* jansson keeps no positions, so each test's line is found by looking ahead for its id. */
struct position {
	const char *at, *end;
	size_t line;
};

static size_t advance_to(struct position *position, const char *id)
{
	char *quoted = format("\"%s\"", id);
	size_t size = strlen(quoted);
	const char *found = memmem(position->at, (size_t)(position->end - position->at), quoted, size);
	while (found && position->at < found + size)
		position->line += *position->at++ == '\n';
	free(quoted);
	return position->line;
}

static bool fits_a_record(const char *id)
{
	for (const char *at = id; *at; at++)
		if (iscntrl((uint8_t)*at))
			return false;
	return *id && *id != ' ' && id[strlen(id) - 1] != ' ';
}

static void read_tests(struct manifest *manifest, const struct text *content)
{
	struct position position = {content->data, content->data + content->size, 1};
	advance_to(&position, "tests");
	size_t index;
	json_t *entry;
	json_array_foreach (json_object_get(manifest->root, "tests"), index, entry) {
		const char *id = string_at(entry, "id");
		if (!fits_a_record(id))
			die_at(manifest->path, position.line, "test %zu has no usable id", index + 1);
		struct test test = {id, advance_to(&position, id), entry};
		if (!map_add(&manifest->ids, id))
			die_at(manifest->path, test.line, "the id '%s' is repeated", id);
		APPEND(manifest->tests, test);
	}
	if (!manifest->tests.count)
		die_at(manifest->path, position.line, "there are no tests");
}

struct manifest manifest_read(const char *path)
{
	struct text content = read_file(path);
	struct manifest manifest = {.path = path,
	                            .digest = digest_of(text_bytes(&content)),
	                            .root = parse_json(path, text_bytes(&content))};
	require_schema(path, manifest.root, MANIFEST_SCHEMA);
	manifest.version = json_object_get(manifest.root, "version");
	if (!json_is_number(manifest.version) && !json_is_string(manifest.version))
		die_at(path, 1, "there is no version");
	read_tests(&manifest, &content);
	free(content.data);

	FOR_EACH (test, manifest.tests) {
		if (!json_is_true(json_object_get(test->entry, "seed_mismatch")))
			continue;
		if (manifest.control)
			die_at(path, test->line, "'%s' is a second control", test->id);
		manifest.control = test;
	}
	return manifest;
}

void require_control(const struct manifest *manifest)
{
	if (!manifest->control)
		die_at(manifest->path, 1, "there is no control: no test has \"seed_mismatch\": true");
}

void require_every_result(const struct manifest *manifest, const char *path, json_t *results)
{
	const char *id;
	json_t *value;
	json_object_foreach (results, id, value)
		if (!map_get(&manifest->ids, id))
			die("%s: the id '%s' is not in %s", path, id, manifest->path);
	FOR_EACH (test, manifest->tests)
		if (!*string_at(results, test->id))
			die_at(manifest->path, test->line, "the result of '%s' is missing from %s", test->id,
			       path);
}

char *form_of(const char *id)
{
	char *form = duplicate(id), *mark = strrchr(form, CASE_MARK);
	if (mark && mark > form)
		*mark = '\0';
	return form;
}

char *flip_bit_0(const char *value)
{
	static const char digits[] = "0123456789abcdefABCDEF", flipped[] = "1032547698badcfeBADCFE";
	const char *number = strstr(value, "0x");
	size_t size = number ? strspn(number + 2, digits) : 0;
	if (!size)
		return NULL;
	char *copy = duplicate(value), *last = copy + (number - value) + 1 + size;
	*last = flipped[strchr(digits, *last) - digits];
	return copy;
}
