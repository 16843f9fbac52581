#include "lib/base/base.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdarg.h>
#include <unistd.h>

void die(const char *message, ...)
{
	va_list arguments;
	va_start(arguments, message);
	fprintf(stderr, "%s: ", program_invocation_short_name);
	vfprintf(stderr, message, arguments);
	va_end(arguments);
	fputc('\n', stderr);
	exit(EXIT_TROUBLE);
}

void die_at(const char *file, size_t line, const char *message, ...)
{
	va_list arguments;
	va_start(arguments, message);
	fprintf(stderr, "%s:%zu: ", file, line);
	vfprintf(stderr, message, arguments);
	va_end(arguments);
	fputc('\n', stderr);
	exit(EXIT_TROUBLE);
}

void die_of_errno(const char *what)
{
	die("%s: %s", what, strerror(errno));
}

void *allocate(size_t count, size_t size)
{
	void *memory = calloc(count ? count : 1, size ? size : 1);
	if (!memory)
		die("out of memory");
	return memory;
}

void *resize(void *memory, size_t count, size_t size)
{
	memory = reallocarray(memory, count, size);
	if (!memory)
		die("out of memory");
	return memory;
}

int by_text(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void *make_room(void *items, size_t count, size_t *capacity, size_t size)
{
	if (count < *capacity)
		return items;
	*capacity = *capacity ? *capacity * 2 : 8;
	return resize(items, *capacity, size);
}

char *duplicate(const char *text)
{
	size_t size = strlen(text) + 1;
	return memcpy(allocate(size, 1), text, size);
}

static char *text_extend(struct text *text, size_t size)
{
	if (!text->data || text->size + size >= text->capacity) {
		text->capacity = text->capacity + text->size + size + 1;
		text->data = resize(text->data, text->capacity, 1);
	}
	text->size += size;
	text->data[text->size] = '\0';
	return text->data + text->size - size;
}

void text_add(struct text *text, const void *data, size_t size)
{
	char *end = text_extend(text, size);
	if (size)
		memcpy(end, data, size);
}

void text_put(struct text *text, const char *string)
{
	text_add(text, string, strlen(string));
}

void text_add_byte(struct text *text, uint8_t byte)
{
	*text_extend(text, 1) = (char)byte;
}

__attribute__((format(printf, 2, 0))) static void
text_vprintf(struct text *text, const char *pattern, va_list arguments)
{
	char small[256];
	va_list again;
	va_copy(again, arguments);
	size_t size = (size_t)vsnprintf(small, sizeof small, pattern, arguments);
	if (size < sizeof small)
		text_add(text, small, size);
	else
		vsnprintf(text_extend(text, size), size + 1, pattern, again);
	va_end(again);
}

void text_printf(struct text *text, const char *pattern, ...)
{
	va_list arguments;
	va_start(arguments, pattern);
	text_vprintf(text, pattern, arguments);
	va_end(arguments);
}

char *format(const char *pattern, ...)
{
	struct text text = {0};
	va_list arguments;
	va_start(arguments, pattern);
	text_vprintf(&text, pattern, arguments);
	va_end(arguments);
	return text.data;
}

void text_clear(struct text *text)
{
	text->size = 0;
	text_extend(text, 0);
}

const char *text_string(const struct text *text)
{
	return text->data ? text->data : "";
}

struct bytes text_bytes(const struct text *text)
{
	return (struct bytes){(const uint8_t *)text_string(text), text->size};
}

bool same(const char *a, const char *b)
{
	return strcmp(a, b) == 0;
}

const char *after(const char *text, const char *prefix)
{
	size_t size = strlen(prefix);
	return strncmp(text, prefix, size) == 0 ? text + size : NULL;
}

bool parse_number(const char *text, uint64_t *number)
{
	char *end;
	errno = 0;
	*number = strtoull(text, &end, after(text, "0x") ? 16 : 10);
	return *text >= '0' && *text <= '9' && !*end && !errno;
}

int find_name(const char *name, const char *const *names, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (names[i] && same(name, names[i]))
			return (int)i;
	return -1;
}

struct text read_file(const char *path)
{
	FILE *file = same(path, "-") ? stdin : fopen(path, "rbe");
	if (!file)
		die_of_errno(path);
	struct text content = {0};
	text_clear(&content);
	char block[65536];
	while (!feof(file) && !ferror(file))
		text_add(&content, block, fread(block, 1, sizeof block, file));
	if (ferror(file))
		die_of_errno(path);
	if (file != stdin)
		fclose(file);
	return content;
}

FILE *create_file(const char *path)
{
	FILE *file = fopen(path, "wbe");
	if (!file)
		die_of_errno(path);
	return file;
}

void close_file(FILE *file, const char *name)
{
	bool failed = ferror(file);
	if (fclose(file) == EOF || failed)
		die("cannot write %s: %s", name, strerror(errno));
}

void write_file(const char *path, struct bytes content)
{
	FILE *file = create_file(path);
	fwrite(content.data, 1, content.size, file);
	close_file(file, path);
}

bool file_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

bool file_is_missing(const char *path)
{
	return faccessat(AT_FDCWD, path, F_OK, AT_SYMLINK_NOFOLLOW) != 0 && errno == ENOENT;
}

char **parse_flags(int argc, char **argv, const char *usage, const struct flag *flags)
{
	struct option options[32] = {{.name = "help"}};
	for (size_t i = 0; flags && flags[i].name; i++)
		options[i + 1] = (struct option){.name = flags[i].name, .has_arg = flags[i].value != NULL};

	for (int result, index = 0; (result = getopt_long(argc, argv, "+", options, &index)) != -1;) {
		if (result != 0)
			die("try --help");
		if (index == 0 || !flags) {
			fputs(usage, stdout);
			exit(EXIT_SUCCESS);
		}
		const struct flag *flag = &flags[index - 1];
		if (flag->value)
			*flag->value = optarg;
		else
			*flag->present = true;
	}
	return argv + optind;
}

uint64_t flag_number(const char *name, const char *value)
{
	uint64_t number;
	if (!parse_number(value, &number))
		die("--%s wants a whole number, not '%s'", name, value);
	return number;
}
