/* One child process at a time, which is never trusted to end, to be brief or to clean up. */
#pragma once

#include "lib/base/base.h"
#include "lib/base/loaded.h"

struct child {
	pid_t pid;
	struct fork fork;      /* if it is one of a loaded program */
	int pipes[2];          /* from its standard output and error; -1 once closed */
	struct text output[2]; /* what has come from each */
	size_t consumed;       /* of standard output, by child_line */
	bool has_ended;
};

double seconds_now(void);
double flag_seconds(const char *name, const char *value);

/* Later children are refused more data than this, unless their limit is lower already. */
void child_limit_data(uint64_t bytes);
/* `input` is a file descriptor, or -1 for none. Dies if the program cannot be started. */
struct child child_start(char *const *command, int input);
/* Waits for more output or for its end. False if the deadline came first. */
bool child_wait(struct child *child, double deadline);
/* For one that has all its input: to wake for each line of output costs more than most steps. */
void child_let_output_gather(void);
/* The next whole line of standard output that has come, with spaces for NULs; or NULL.
 * It lasts until child_wait. */
char *child_line(struct child *child);
double child_cpu_seconds(const struct child *child);
/* Ends it and all that it started. Returns its wait status; the caller frees its output. */
int child_stop(struct child *child);
void child_free(struct child *child);
/* Marks the work of this stage as good for one run only, since it rests on a time-out or a kill. */
void note_transient(void);
#define DID_NOT_END_IN "did not end in "
/* As in "exit status 3" or "signal SIGABRT". */
char *describe_status(int status);

/*
 * Tells a hang from a busy machine. The limit is by the clock; or by the processor time that the
 * child and its own children were given, and then up to several times as long by the clock.
 */
struct patience {
	double limit;
	bool counts_cpu_time;
	double grace;        /* so many seconds of its helper threads do not count */
	uint64_t most_bytes; /* of memory, or 0 for no limit */
	bool was_greedy, has_used_grace;
	double started, cpu_at_start, helpers_at_start;
};
void patience_restart(struct patience *patience, const struct child *child);
/* Like child_wait, but false when patience has run out. */
bool child_wait_patiently(struct child *child, struct patience *patience);
