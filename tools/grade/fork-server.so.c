/*
 * fork-server.so: keeps a program loaded, for one that takes far longer to start than to work, as
 * lld does. With this in LD_PRELOAD, the program stops just before its main and prints "ready".
 * Then it reads requests from /proc/PID/fd/0. Each word ends in a NUL, and the last is empty:
 *
 *   FOLDER ERRORS SECONDS PROGRAM ARGUMENT...
 *
 * Each runs main in a fork, so it can leave no trace on the next. The fork works in that folder,
 * and prints to the file ERRORS. It is ended soon after SECONDS, unless that is 0. The answer
 * is a line with its exit status, as a shell gives it. The server ends with its parent.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_RUN = 126, SIGNALLED = 128, MOST_WORDS = 256 };
enum { FOLDER, ERRORS, SECONDS, PROGRAM };

typedef int main_function(int argc, char **argv, char **environment);
typedef int start_function(main_function *main, int argc, char **argv, void *init, void *fini,
                           void *loader_fini, void *stack_end);

static main_function *program_main;
static char *words[MOST_WORDS];
static volatile pid_t child;

/* Gives the count of its words, or 0 if there is no whole request. */
static int read_request(void)
{
	static size_t capacities[MOST_WORDS];
	for (int count = 0; count < MOST_WORDS; count++) {
		if (getdelim(&words[count], &capacities[count], '\0', stdin) <= 0)
			break;
		if (!*words[count])
			return count;
	}
	return 0;
}

static _Noreturn void run(int count)
{
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	if (chdir(words[FOLDER]) || dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) < 0 ||
	    dup2(creat(words[ERRORS], 0666), STDERR_FILENO) < 0 ||
	    dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
		_exit(CANNOT_RUN);
	words[count] = NULL;
	exit(program_main(count - PROGRAM, words + PROGRAM, environ));
}

static void end_child(int number)
{
	(void)number;
	kill(child, SIGKILL);
}

static int await_child(double seconds)
{
	if (child < 0)
		return CANNOT_RUN;
	int status;
	signal(SIGALRM, end_child);
	alarm(seconds > 0 ? (unsigned)seconds + 1 : 0);
	pid_t ended = waitpid(child, &status, 0);
	alarm(0);
	if (ended < 0)
		return CANNOT_RUN;
	return WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

static int serve(int argc, char **argv, char **environment)
{
	(void)argc, (void)argv, (void)environment;
	/* The program may be a launcher, and what it starts must not stop here too. */
	unsetenv("LD_PRELOAD");
	int requests[2];
	if (prctl(PR_SET_PDEATHSIG, SIGKILL) || pipe(requests) || dup2(requests[0], STDIN_FILENO) < 0)
		_exit(CANNOT_RUN);
	dprintf(STDOUT_FILENO, "ready\n");
	for (int count; (count = read_request()) > PROGRAM;) {
		child = fork();
		if (child == 0)
			run(count);
		dprintf(STDOUT_FILENO, "%d\n", await_child(strtod(words[SECONDS], NULL)));
	}
	_exit(0);
}

/* A program calls this once its libraries are loaded, and this calls its main. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __libc_start_main(main_function *main, int argc, char **argv, void *init, void *fini,
                      void *loader_fini, void *stack_end)
{
	start_function *start = (start_function *)dlsym(RTLD_NEXT, "__libc_start_main");
	program_main = main;
	return start(serve, argc, argv, init, fini, loader_fini, stack_end);
}
