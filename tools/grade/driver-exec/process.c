#include "grade/driver-exec/process.h"

#include "lib/base/tool.h"

#include <fcntl.h>
#include <sys/random.h>
#include <unistd.h>

enum {
	SECONDS_TO_START = 120,
	LONGEST_LINE = 1 << 28,
	MOST_GIB_TO_COMPILE = 4,
	MICROSECONDS_BETWEEN_WRITES = 200,
};

void process_reply(struct process *process, size_t request, enum verb verb, const char *words)
{
	text_printf(&process->unsent, "%s%zu %s%s\n", process->tag_prefix, request, verbs[verb], words);
}

size_t process_send(struct process *process, enum verb verb, const char *words)
{
	process_reply(process, process->sent, verb, words);
	return process->sent++;
}

/* The driver is waiting for these lines. One that does not take them is left to run out of time. */
static void flush(struct process *process)
{
	struct bytes rest = text_bytes(&process->unsent);
	double deadline = seconds_now() + SECONDS_TO_START;
	while (rest.size && !process->child.has_ended && seconds_now() < deadline) {
		ssize_t size = write(process->input[1], rest.data, rest.size);
		if (size > 0)
			rest = (struct bytes){rest.data + size, rest.size - (size_t)size};
		else
			child_wait(&process->child, seconds_now() + MICROSECONDS_BETWEEN_WRITES / 1e6);
	}
	text_clear(&process->unsent);
}

static bool next_answer(struct process *process, size_t request, struct batch *batch,
                        struct answer *answer)
{
	struct child *child = &process->child;
	flush(process);
	for (;;) {
		for (char *line; (line = child_line(child));)
			if (answer_read(line, process->tag_prefix, request, answer))
				return true;
		if (child->output[0].size - child->consumed > LONGEST_LINE)
			child->consumed = child->output[0].size - LONGEST_LINE / 2;
		if (child->output[1].size > LONGEST_LINE)
			text_clear(&child->output[1]);
		if (process->input[1] < 0)
			child_let_output_gather();
		if (child->has_ended ||
		    !(batch ? batch_await(batch, child) : child_wait_patiently(child, &process->patience)))
			return false;
	}
}

static bool await_within(struct process *process, size_t request, double seconds,
                         struct answer *answer)
{
	/* Judged by processor time from the first, since the limit is long. */
	process->patience = (struct patience){.limit = seconds,
	                                      .counts_cpu_time = true,
	                                      .most_bytes = (uint64_t)MOST_GIB_TO_COMPILE << 30};
	patience_restart(&process->patience, &process->child);
	return next_answer(process, request, NULL, answer);
}

bool process_await(struct process *process, size_t request, struct batch *batch,
                   struct answer *answer)
{
	return batch ? next_answer(process, request, batch, answer)
	             : await_within(process, request, process->driver->compile_timeout, answer);
}

static void open_file_of_requests(struct process *process, const struct requests *requests)
{
	FOR_EACH (request, requests->list)
		process_send(process, request->verb, text_string(&request->words));
	char *path = format("%s/requests", process->driver->scratch);
	write_file(path, text_bytes(&process->unsent));
	text_clear(&process->unsent);
	if ((process->input[0] = open(path, O_RDONLY | O_CLOEXEC)) < 0)
		die_of_errno(path);
	free(path);
}

/* Both ends stay open here, so that writing to a driver that has died raises no signal. */
static void open_pipe(struct process *process)
{
	if (pipe2(process->input, O_CLOEXEC) || fcntl(process->input[1], F_SETFL, O_NONBLOCK))
		die_of_errno("pipe");
}

struct process process_start(const struct requests *requests)
{
	struct process process = {.driver = requests->driver, .input = {-1, -1}};
	uint32_t nonce;
	if (getentropy(&nonce, sizeof nonce))
		die_of_errno("random bytes");
	snprintf(process.tag_prefix, sizeof process.tag_prefix, "%08" PRIx32 ".", nonce);
	size_t start = process_send(&process, START, requests->has_externrefs ? " externref" : "");
	if (requests->has_hosts)
		open_pipe(&process);
	else
		open_file_of_requests(&process, requests);
	process.child = child_start(process.driver->command, process.input[0]);

	struct answer answer;
	if (!await_within(&process, start, SECONDS_TO_START, &answer)) {
		const char *how = process_end(&process);
		die("the driver did not start: %s", how ? how : "no answer; does it flush its output?");
	}
	if (answer.outcome != OUTCOME_RETURN)
		die("the driver did not start: %s", tool_words(answer.words, NULL));
	return process;
}

char *process_end(struct process *process)
{
	bool has_ended = process->child.has_ended;
	int status = child_stop(&process->child);
	char *how = NULL;
	if (has_ended) {
		char *words = tool_words(text_string(&process->child.output[1]), NULL);
		how = format("%s%s%s", describe_status(status), *words ? ": " : "", words);
		free(words);
	}
	child_free(&process->child);
	for (size_t i = 0; i < COUNT(process->input) && process->input[i] >= 0; i++)
		close(process->input[i]);
	free(process->unsent.data);
	return how;
}
