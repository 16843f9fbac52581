#include "lib/base/json.h"

#include <sys/stat.h>
#include <unistd.h>

json_t *parse_json(const char *name, struct bytes content)
{
	size_t mark = content.size >= 3 && memcmp(content.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	json_error_t error;
	json_t *root = json_loadb((const char *)content.data + mark, content.size - mark,
	                          JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
	if (!root)
		die_at(name, error.line > 0 ? (size_t)error.line : 1, "%s", error.text);
	return root;
}

json_t *read_json(const char *path)
{
	struct text content = read_file(path);
	json_t *root = parse_json(path, text_bytes(&content));
	free(content.data);
	return root;
}

void write_json(const char *path, const json_t *root)
{
	FILE *file = create_file(path);
	if (json_dumpf(root, file, JSON_INDENT(2)))
		die("cannot write %s", path);
	fputc('\n', file);
	close_file(file, path);
}

const char *string_at(const json_t *object, const char *key)
{
	const char *text = json_string_value(json_object_get(object, key));
	return text ? text : "";
}

void require_schema(const char *path, const json_t *root, const char *schema)
{
	if (!same(string_at(root, "schema"), schema))
		die_at(path, 1, "the schema is '%s', not '%s'", string_at(root, "schema"), schema);
}

void discard_output(const char *path, const char *const *inputs)
{
	struct stat output, input;
	if (!path || lstat(path, &output) || !S_ISREG(output.st_mode))
		return;
	for (; *inputs; inputs++)
		if (!stat(*inputs, &input) && input.st_dev == output.st_dev &&
		    input.st_ino == output.st_ino)
			die("%s is both an input and an output", path);
	if (unlink(path))
		die_of_errno(path);
}
