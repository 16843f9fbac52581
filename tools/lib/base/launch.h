/* How a child is set up, whether it is a new process or a fork that fork-server.so makes. */
#pragma once

#include <signal.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { STREAMS = 3 };

struct launch {
	int32_t streams[STREAMS]; /* its standard input, output and error */
	struct rlimit data_limit; /* or zero to leave it as it is */
};

/* In the child, before any of its own code. It is safe after vfork. */
static inline void confine(const struct launch *launch)
{
	const rlim_t largest_file = (rlim_t)1 << 30;
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	setpgid(0, 0);
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){largest_file, largest_file});
	if (launch->data_limit.rlim_cur)
		setrlimit(RLIMIT_DATA, &launch->data_limit);
	for (int stream = 0; stream < STREAMS; stream++)
		dup2(launch->streams[stream], stream);
	closefrom(STREAMS);
}

/*
 * What a client writes to the server. The descriptors are the client's, and the server finds them
 * in /proc, as it does the client's folder and environment. It answers with two int32_t: the fork's
 * process, and later its wait status, after which it sends the client SIGCHLD.
 */
struct fork_request {
	int32_t client;
	int32_t arguments; /* a file, in which each ends in a NUL */
	int32_t answers;   /* a pipe */
	struct launch launch;
};
