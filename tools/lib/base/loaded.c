#include "lib/base/loaded.h"

#include "lib/base/base.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

/* The variable has a line "PROCESS PROGRAM" for each. Gives -1 if this one has no server. */
static int open_server(const char *program)
{
	for (char *line = getenv("WASTGATE_LOADED"), *end; line && (end = strchr(line, '\n'));
	     line = end + 1) {
		char *name;
		long process = strtol(line, &name, 10);
		if (after(name + 1, program) != end)
			continue;
		char *path = format("/proc/%ld/fd/0", process);
		int server = open(path, O_WRONLY | O_CLOEXEC);
		free(path);
		return server;
	}
	return -1;
}

static int file_of_arguments(char *const *command)
{
	struct text words = {0};
	for (; *command; command++)
		text_add(&words, *command, strlen(*command) + 1);
	int file = memfd_create("arguments", MFD_CLOEXEC);
	if (file < 0 || write(file, words.data, words.size) != (ssize_t)words.size)
		die_of_errno("a command's arguments");
	free(words.data);
	return file;
}

/* The server's pipe shows an error once the server is gone. */
static bool is_answered(const struct fork *fork, int milliseconds)
{
	struct pollfd polled[] = {{fork->answers, POLLIN, 0}, {fork->server, 0, 0}};
	poll(polled, COUNT(polled), milliseconds);
	if (polled[1].revents)
		die("a program that was kept loaded has been ended");
	return polled[0].revents;
}

static int32_t next_answer(const struct fork *fork)
{
	int32_t answer;
	while (!is_answered(fork, -1))
		continue;
	if (read(fork->answers, &answer, sizeof answer) != sizeof answer)
		die("a program that was kept loaded gives no answer");
	return answer;
}

struct fork fork_start(char *const *command, struct launch launch)
{
	int server = open_server(command[0]), answers[2];
	if (server < 0)
		return (struct fork){0};
	if (pipe2(answers, O_CLOEXEC))
		die_of_errno("pipe");
	struct fork_request request = {getpid(), file_of_arguments(command), answers[1], launch};
	if (write(server, &request, sizeof request) != sizeof request)
		die_of_errno(command[0]);
	struct fork fork = {.answers = answers[0], .server = server};
	fork.pid = next_answer(&fork);
	close(request.arguments);
	close(answers[1]);
	return fork;
}

bool fork_has_ended(const struct fork *fork)
{
	return is_answered(fork, 0);
}

int fork_finish(struct fork *fork)
{
	int status = next_answer(fork);
	close(fork->answers);
	close(fork->server);
	return status;
}
