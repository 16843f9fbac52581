/*
 * fork-server.so: keeps a program loaded, for one that takes about as long to start as to work.
 * With this in LD_PRELOAD, the program stops once its libraries are ready, and prints "ready". Then
 * it reads the requests of lib/base/launch.h from /proc/PID/fd/0. Each starts the program in a
 * fork, so it can leave no trace on the next. The server ends with its parent.
 */
#include "lib/base/launch.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { CANNOT_RUN = 126, CLIENT_PATH_SIZE = 64 };

/* The last fork. It is reaped only when the next starts, so its number is not given out again. */
static volatile pid_t child;

/* Puts one of our own in the place of the client's descriptor. */
static void reopen(pid_t client, int32_t *descriptor, int mode)
{
	char path[CLIENT_PATH_SIZE];
	snprintf(path, sizeof path, "/proc/%d/fd/%d", client, *descriptor);
	*descriptor = open(path, mode);
}

/* Of a file in which each ends in a NUL. The list ends in NULL. */
static char **read_words(int descriptor, int *count)
{
	FILE *file = fdopen(descriptor, "r");
	char **words = NULL;
	for (*count = 0;; ++*count) {
		size_t capacity = 0;
		if (!file || !(words = reallocarray(words, (size_t)*count + 1, sizeof *words)))
			_exit(CANNOT_RUN);
		words[*count] = NULL;
		if (getdelim(&words[*count], &capacity, '\0', file) < 0)
			break;
	}
	free(words[*count]);
	words[*count] = NULL;
	fclose(file);
	return words;
}

/* Makes this fork what the client's own child would be, and gives its arguments. */
static char **become(const struct fork_request *request, int *count)
{
	char path[CLIENT_PATH_SIZE];
	signal(SIGTERM, SIG_DFL);
	signal(SIGPIPE, SIG_DFL);
	snprintf(path, sizeof path, "/proc/%d/cwd", request->client);
	if (chdir(path))
		_exit(CANNOT_RUN);
	snprintf(path, sizeof path, "/proc/%d/environ", request->client);
	environ = read_words(open(path, O_RDONLY), count);
	char **arguments = read_words(request->arguments, count);
	confine(&request->launch);
	return arguments;
}

static int32_t await_child(void)
{
	siginfo_t end;
	if (waitid(P_PID, (id_t)child, &end, WEXITED | WNOWAIT))
		_exit(CANNOT_RUN);
	return end.si_code == CLD_EXITED ? W_EXITCODE(end.si_status, 0) : W_EXITCODE(0, end.si_status);
}

static bool answer(const struct fork_request *request, int32_t number)
{
	return write(request->answers, &number, sizeof number) > 0;
}

static void reap_child(void)
{
	if (child > 0 && !kill(child, SIGKILL))
		waitpid(child, NULL, 0);
	child = 0;
}

static void end_server(int number)
{
	(void)number;
	reap_child();
	_exit(0);
}

/* Returns only in a fork, with its arguments. */
static char **serve(int *count)
{
	int requests[2];
	closefrom(STREAMS);
	if (prctl(PR_SET_PDEATHSIG, SIGTERM) || pipe(requests) || dup2(requests[0], STDIN_FILENO) < 0)
		_exit(CANNOT_RUN);
	signal(SIGTERM, end_server);
	signal(SIGPIPE, SIG_IGN);
	dprintf(STDOUT_FILENO, "ready\n");
	for (struct fork_request request; read(STDIN_FILENO, &request, sizeof request) > 0;) {
		reopen(request.client, &request.answers, O_WRONLY);
		reopen(request.client, &request.arguments, O_RDONLY);
		for (int stream = 0; stream < STREAMS; stream++)
			reopen(request.client, &request.launch.streams[stream], stream ? O_WRONLY : O_RDONLY);
		reap_child();
		if ((child = fork()) == 0)
			return become(&request, count);
		if (child < 0)
			break;
		if (answer(&request, child) && answer(&request, await_child()))
			kill(request.client, SIGCHLD);
		closefrom(requests[1] + 1);
	}
	_exit(CANNOT_RUN);
}

typedef int start_function(void *main, int argc, char **argv, void *init, void *fini,
                           void *loader_fini, void *stack_end);

/*
 * A program calls this once its libraries are loaded. The real one runs the program's own
 * constructors, which is where Rust takes its arguments, and then its main.
 */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end)
{
	start_function *start = (start_function *)dlsym(RTLD_NEXT, "__libc_start_main");
	argv = serve(&argc);
	return start(main, argc, argv, init, fini, loader_fini, stack_end);
}
