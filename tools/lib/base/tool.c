#include "lib/base/tool.h"

#include "lib/base/child.h"
#include "lib/base/record.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

enum {
	MAX_OUTPUT = 16 << 20,
	MAX_MEMORY_GIB = 4,
	MAX_WORDS = 400,
	LEAST_FREE_SPACE = 1 << 20,
	/* Rust's panic; above it stand the shell's reports of a wrapped program's signal. */
	FIRST_CRASH_STATUS = 101,
};

/* Tools seldom check their writes, so what one made or said on a full disk means nothing. */
static void require_free_space(const struct text *output)
{
	struct statvfs disk;
	bool is_full = statvfs(".", &disk) == 0 &&
	               ((disk.f_blocks && disk.f_bavail < LEAST_FREE_SPACE / disk.f_frsize) ||
	                (disk.f_files && !disk.f_favail));
	if (is_full || strstr(text_string(output), strerror(ENOSPC)) ||
	    strstr(text_string(output), strerror(EDQUOT)))
		die("the disk is full");
}

/* What a loader or a shell says of a program that never ran is no verdict on that program. */
static void require_start(const char *program, int status, const char *output)
{
	enum { CANNOT_RUN = 126, NOT_FOUND = 127, LACKS_SYMBOL_VERSION = 1 };
	static const struct {
		int status;
		const char *words;
	} signs[] = {
	    {NOT_FOUND, "error while loading shared libraries"},
	    {NOT_FOUND, "symbol lookup error"},
	    {NOT_FOUND, "cannot allocate TLS"},
	    {NOT_FOUND, "not found"},
	    {NOT_FOUND, "No such file or directory"},
	    {CANNOT_RUN, "Permission denied"},
	    {CANNOT_RUN, "cannot execute"},
	    {CANNOT_RUN, "failed to execute"},
	    {CANNOT_RUN, "bad interpreter"},
	    {CANNOT_RUN, "Text file busy"},
	    {CANNOT_RUN, "Is a directory"},
	    {LACKS_SYMBOL_VERSION, "' not found (required by "},
	};
	for (size_t i = 0; i < COUNT(signs); i++)
		if (status == signs[i].status && strstr(output, signs[i].words))
			die("%s could not start: %s", program, tool_words(output, NULL));
}

static struct tool_result attempt(char *const *command, struct patience patience,
                                  bool *is_conclusive)
{
	struct child child = child_start(command, -1);
	patience.most_bytes = (uint64_t)MAX_MEMORY_GIB << 30;
	patience_restart(&patience, &child);
	bool in_time = true, flooded = false;
	while (!child.has_ended && in_time && !flooded) {
		in_time = child_wait_patiently(&child, &patience);
		flooded = child.output[0].size + child.output[1].size > MAX_OUTPUT;
	}
	int status = child_stop(&child);
	bool has_errors = child.output[1].size > 0;
	struct tool_result result = {.ending = TOOL_BROKE,
	                             .has_exited = in_time && !flooded && WIFEXITED(status),
	                             .status = WEXITSTATUS(status),
	                             .output = child.output[has_errors]};
	free(child.output[!has_errors].data);
	require_free_space(&result.output);
	if (result.has_exited)
		require_start(command[0], result.status, text_string(&result.output));

	int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
	bool was_killed =
	    signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
	*is_conclusive = flooded || patience.was_greedy || !was_killed;
	if (flooded || !in_time) {
		text_clear(&result.output);
		result.how = flooded ? format("printed more than %d MiB", MAX_OUTPUT >> 20)
		             : patience.was_greedy
		                 ? format("took more than %d GiB of memory", MAX_MEMORY_GIB)
		                 : format(DID_NOT_END_IN "%g s", patience.limit);
	} else if (WIFSIGNALED(status) || WEXITSTATUS(status) >= FIRST_CRASH_STATUS) {
		result.how = describe_status(status);
	} else {
		result.ending = status == 0 ? TOOL_ACCEPTED : TOOL_REFUSED;
	}
	return result;
}

struct tool_result run_tool(char *const *command, double seconds)
{
	bool is_conclusive;
	struct tool_result result =
	    attempt(command, (struct patience){.limit = seconds}, &is_conclusive);
	if (is_conclusive)
		return result;
	tool_result_free(&result);
	result = attempt(command, (struct patience){.limit = seconds, .counts_cpu_time = true},
	                 &is_conclusive);
	if (!is_conclusive)
		note_transient();
	return result;
}

void tool_result_free(struct tool_result *result)
{
	free(result->how);
	free(result->output.data);
}

/* Passes over "MODULE.wasm:12:3: " and the like. */
static const char *past_position(const char *at, const char *module)
{
	const char *name = module ? strstr(at, module) : NULL, *space = at + strcspn(at, " \n");
	bool starts_with_file = name && name < space && space[-1] == ':';
	bool starts_with_offset = strspn(at, "0123456789abcdef") == 7 && at[7] == ':';
	return starts_with_file || starts_with_offset ? space : at;
}

char *tool_words(const char *message, const char *module)
{
	struct text words = {0};
	const char *at = past_position(message, module);
	while (*at && words.size < MAX_WORDS) {
		if (module && after(at, module)) {
			text_put(&words, "module");
			at = after(at, module);
		} else if (isspace((uint8_t)*at)) {
			bool ends_line = *at == '\n';
			at += strspn(at, " \t\r\n\v\f");
			if (ends_line && words.size && past_position(at, module) != at)
				at += strlen(at); /* a second error */
			text_put(&words, words.size && *at ? " " : "");
		} else {
			text_add_byte(&words, (uint8_t)*at++);
		}
	}
	for (size_t rest = 0; rest < 3 && (*at & 0xc0) == 0x80; rest++)
		text_add_byte(&words, (uint8_t)*at++);
	text_put(&words, *at ? "..." : "");
	char *field = escape(text_bytes(&words));
	free(words.data);
	return field;
}
