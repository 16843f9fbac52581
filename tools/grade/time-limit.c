/* time-limit: runs a command for a while, and leaves nothing of it running. */
#include "lib/base/child.h"

#include <signal.h>
#include <sys/wait.h>

static const char usage[] =
    "usage: time-limit --timeout SECONDS -- COMMAND...\n"
    "Runs the command without input, and passes on its output and its status, which is 124 if time\n"
    "ran out. Unlike timeout(1), it then ends all that the command started, in any process group.\n";

enum { EXIT_OUT_OF_TIME = 124, EXIT_SIGNALLED = 128 };

static void pass_on(struct text *output, FILE *stream)
{
	fwrite(text_string(output), 1, output->size, stream);
	text_clear(output);
}

int main(int argc, char **argv)
{
	const char *timeout = NULL;
	char **command =
	    parse_flags(argc, argv, usage, (struct flag[]){{"timeout", &timeout, NULL}, {0}});
	if (!timeout || !*command)
		die("needs --timeout and a command; try --help");

	double deadline = seconds_now() + flag_seconds("timeout", timeout);
	struct child child = child_start(command, -1);
	while (!child.has_ended && seconds_now() < deadline && child_wait(&child, deadline)) {
		pass_on(&child.output[0], stdout);
		pass_on(&child.output[1], stderr);
	}
	int status = child_stop(&child);
	child_free(&child);
	close_file(stdout, "the command's output");

	if (!child.has_ended || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL))
		note_transient();
	if (!child.has_ended) {
		fprintf(stderr, "time-limit: %s did not end in %s s\n", command[0], timeout);
		return EXIT_OUT_OF_TIME;
	}
	return WIFSIGNALED(status) ? EXIT_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}
