#include "grade/driver-exec/life.h"

#include "lib/base/tool.h"

#include <fcntl.h>
#include <unistd.h>

enum {
	SECONDS_TO_START = 120,
	LONGEST_LINE = 1 << 28,
	MOST_GIB_TO_COMPILE = 4,
	GATHERING_MICROSECONDS = 200,
};

static bool next_answer(struct life *life, struct batch *batch, struct answer *answer)
{
	struct child *child = &life->child;
	for (;;) {
		for (char *line; (line = child_line(child));)
			if (answer_read(line, life->requests->tag_prefix, life->answered, answer)) {
				life->answered++;
				return true;
			}
		if (child->output[0].size - child->consumed > LONGEST_LINE)
			child->consumed = child->output[0].size - LONGEST_LINE / 2;
		if (child->output[1].size > LONGEST_LINE)
			text_clear(&child->output[1]);
		/* Waking for each answer would cost more than most calls do. */
		usleep(GATHERING_MICROSECONDS);
		if (child->has_ended ||
		    !(batch ? batch_await(batch, child) : child_wait_patiently(child, &life->patience)))
			return false;
	}
}

bool await_run(struct life *life, struct batch *batch, struct answer *answer)
{
	return next_answer(life, batch, answer);
}

bool await_compilation(struct life *life, double seconds, struct answer *answer)
{
	/* Judged by processor time from the first, since the limit is long. */
	life->patience = (struct patience){.limit = seconds,
	                                   .counts_cpu_time = true,
	                                   .most_bytes = (uint64_t)MOST_GIB_TO_COMPILE << 30};
	patience_restart(&life->patience, &life->child);
	return next_answer(life, NULL, answer);
}

struct life life_begin(const struct driver *driver, const struct requests *requests)
{
	char *path = format("%s/requests", driver->scratch);
	requests_write(requests, path);
	int input = open(path, O_RDONLY | O_CLOEXEC);
	if (input < 0)
		die_of_errno(path);
	struct life life = {.child = child_start(driver->command, input), .requests = requests};
	close(input);
	free(path);

	struct answer answer;
	if (!await_compilation(&life, SECONDS_TO_START, &answer)) {
		const char *how = life_end(&life);
		die("the driver did not start: %s", how ? how : "no answer; does it flush its output?");
	}
	if (answer.outcome != OUTCOME_RETURN)
		die("the driver did not start: %s", tool_words(answer.words, "\n\n"));
	return life;
}

char *life_end(struct life *life)
{
	bool has_ended = life->child.has_ended;
	int status = child_stop(&life->child);
	char *how = NULL;
	if (has_ended) {
		char *words = tool_words(text_string(&life->child.output[1]), "\n\n");
		how = format("%s%s%s", describe_status(status), *words ? ": " : "", words);
		free(words);
	}
	child_free(&life->child);
	return how;
}
