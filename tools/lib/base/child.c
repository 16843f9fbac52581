#include "lib/base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <time.h>

enum { SECOND_ATTEMPT_FACTOR = 5 };

static volatile sig_atomic_t running;
static int no_input;

static double seconds_on(clockid_t clock)
{
	struct timespec time = {0};
	clock_gettime(clock, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double seconds_now(void)
{
	return seconds_on(CLOCK_MONOTONIC);
}

double flag_seconds(const char *name, const char *value)
{
	char *end;
	double seconds = strtod(value, &end);
	if (*end || !(seconds > 0 && seconds < 1e6))
		die("--%s wants a number of seconds, not '%s'", name, value);
	return seconds;
}

/* Calls `visit` for each child of a process's first thread, and adds up what it returns. */
static double sum_over_children(pid_t parent, double (*visit)(pid_t))
{
	char *path = format("/proc/%d/task/%d/children", parent, parent), *word = NULL;
	FILE *children = fopen(path, "re");
	free(path);
	double sum = 0;
	for (size_t capacity = 0; children && getdelim(&word, &capacity, ' ', children) > 0;) {
		pid_t pid = (pid_t)strtol(word, NULL, 10);
		sum += pid > 0 ? visit(pid) : 0;
	}
	free(word);
	if (children)
		fclose(children);
	return sum;
}

/* The code may run in a fork, or behind a wrapper script. */
static double cpu_seconds_of(pid_t pid)
{
	clockid_t clock;
	return (clock_getcpuclockid(pid, &clock) == 0 ? seconds_on(clock) : 0) +
	       sum_over_children(pid, cpu_seconds_of);
}

double child_cpu_seconds(const struct child *child)
{
	return cpu_seconds_of(child->pid);
}

static double first_threads_seconds_of(pid_t pid)
{
	char *path = format("/proc/%d/task/%d/schedstat", pid, pid), nanoseconds[24] = "";
	FILE *file = fopen(path, "re");
	free(path);
	if (file) {
		fread(nanoseconds, 1, sizeof nanoseconds - 1, file);
		fclose(file);
	}
	return strtod(nanoseconds, NULL) / 1e9 + sum_over_children(pid, first_threads_seconds_of);
}

static double helpers_seconds(const struct child *child)
{
	return cpu_seconds_of(child->pid) - first_threads_seconds_of(child->pid);
}

static uint64_t resident_bytes(const struct child *child)
{
	char *path = format("/proc/%d/statm", child->pid);
	struct text sizes = read_file(path);
	uint64_t pages = strtoull(sizes.data + strcspn(sizes.data, " "), NULL, 10);
	free(path);
	free(sizes.data);
	return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void kill_running(void)
{
	if (running)
		kill(-running, SIGKILL);
}

static void on_signal(int number)
{
	if (number == SIGCHLD)
		return;
	kill_running();
	signal(number, SIG_DFL);
	raise(number);
}

static void prepare_once(void)
{
	static bool prepared;
	if (prepared)
		return;
	prepared = true;
	no_input = open("/dev/null", O_RDONLY | O_CLOEXEC);
	/* Orphans of the child come to us, so that one that left its process group can be ended too. */
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	atexit(kill_running);
	static const int signals[] = {SIGCHLD, SIGHUP, SIGINT, SIGTERM, SIGPIPE};
	for (size_t i = 0; i < COUNT(signals); i++)
		sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
	sigset_t blocked;
	sigemptyset(&blocked);
	sigaddset(&blocked, SIGCHLD);
	sigprocmask(SIG_BLOCK, &blocked, NULL);
}

static struct rlimit data_limit;

void child_limit_data(uint64_t bytes)
{
	getrlimit(RLIMIT_DATA, &data_limit);
	if (bytes < data_limit.rlim_cur)
		data_limit.rlim_cur = bytes;
}

/* posix_spawn cannot tie a child's life to ours, and fork would copy our page tables each time. */
static pid_t spawn(char *const *command, const struct launch *launch)
{
	volatile int failure = 0;
	/* NOLINTBEGIN(clang-analyzer-*vfork, clang-analyzer-unix.Vfork) */
	pid_t pid = vfork();
	if (pid == 0) {
		confine(launch);
		execvp(command[0], command);
		failure = errno;
		_exit(127);
	}
	/* NOLINTEND(clang-analyzer-*vfork, clang-analyzer-unix.Vfork) */
	if (pid < 0 || failure)
		die("cannot run %s: %s", command[0], strerror(failure ? failure : errno));
	return pid;
}

struct child child_start(char *const *command, int input)
{
	prepare_once();
	int output[2], errors[2];
	if (pipe2(output, O_CLOEXEC) || pipe2(errors, O_CLOEXEC))
		die_of_errno("pipe");
	struct launch launch = {{input >= 0 ? input : no_input, output[1], errors[1]}, data_limit};
	struct fork fork = fork_start(command, launch);
	running = fork.pid ? fork.pid : spawn(command, &launch);
	close(output[1]);
	close(errors[1]);
	return (struct child){.pid = running, .fork = fork, .pipes = {output[0], errors[0]}};
}

static bool has_exited(const struct child *child)
{
	if (child->fork.pid)
		return fork_has_ended(&child->fork);
	siginfo_t info = {0};
	waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT);
	return info.si_pid;
}

static void forget_consumed(struct child *child)
{
	struct text *output = &child->output[0];
	if (!child->consumed)
		return;
	output->size -= child->consumed;
	memmove(output->data, output->data + child->consumed, output->size + 1);
	child->consumed = 0;
}

static bool read_ready_pipes(struct child *child, double seconds)
{
	struct pollfd polled[] = {{child->pipes[0], POLLIN, 0}, {child->pipes[1], POLLIN, 0}};
	struct timespec timeout = {(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
	sigset_t none;
	sigemptyset(&none);
	if (ppoll(polled, COUNT(polled), &timeout, &none) <= 0)
		return false;
	for (size_t i = 0; i < COUNT(polled); i++) {
		if (!polled[i].revents)
			continue;
		char block[65536];
		ssize_t size = read(child->pipes[i], block, sizeof block);
		if (size > 0) {
			text_add(&child->output[i], block, (size_t)size);
		} else {
			close(child->pipes[i]);
			child->pipes[i] = -1;
		}
	}
	return true;
}

bool child_wait(struct child *child, double deadline)
{
	forget_consumed(child);
	for (;;) {
		bool is_over = has_exited(child);
		double left = deadline - seconds_now();
		if (left <= 0 && !is_over)
			return false;
		if (read_ready_pipes(child, is_over ? 0 : left))
			return true;
		if (is_over)
			return child->has_ended = true;
	}
}

void child_let_output_gather(void)
{
	usleep(200);
}

char *child_line(struct child *child)
{
	struct text *output = &child->output[0];
	if (child->consumed == output->size)
		return NULL;
	char *line = output->data + child->consumed;
	char *end = memchr(line, '\n', output->size - child->consumed);
	if (!end)
		return NULL;
	child->consumed = (size_t)(end + 1 - output->data);
	for (char *nul = line; (nul = memchr(nul, '\0', (size_t)(end - nul)));)
		*nul = ' ';
	*end = '\0';
	if (end > line && end[-1] == '\r')
		end[-1] = '\0';
	return line;
}

static double end_orphan(pid_t orphan)
{
	return kill(orphan, SIGKILL) == 0 && waitpid(orphan, NULL, 0) > 0;
}

static void end_orphans(void)
{
	for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;)
		if (!reaped && sum_over_children(getpid(), end_orphan) == 0)
			return;
}

int child_stop(struct child *child)
{
	int status = 0;
	kill_running();
	kill(child->pid, SIGKILL);
	running = 0;
	if (child->fork.pid)
		status = fork_finish(&child->fork);
	else
		waitpid(child->pid, &status, 0);
	end_orphans();
	for (size_t i = 0; i < COUNT(child->pipes); i++)
		if (child->pipes[i] >= 0)
			close(child->pipes[i]);
	return status;
}

void child_free(struct child *child)
{
	free(child->output[0].data);
	free(child->output[1].data);
}

void note_transient(void)
{
	const char *mark = getenv("WASTGATE_TRANSIENT");
	if (mark)
		write_file(mark, bytes_of(""));
}

char *describe_status(int status)
{
	if (!WIFSIGNALED(status))
		return format("exit status %d", WEXITSTATUS(status));
	const char *name = sigabbrev_np(WTERMSIG(status));
	return name ? format("signal SIG%s", name) : format("signal %d", WTERMSIG(status));
}

void patience_restart(struct patience *patience, const struct child *child)
{
	patience->started = seconds_now();
	if (patience->counts_cpu_time)
		patience->cpu_at_start = child_cpu_seconds(child);
	if (patience->grace > 0)
		patience->helpers_at_start = helpers_seconds(child);
}

static bool has_run_out(struct patience *patience, const struct child *child)
{
	double waited = seconds_now() - patience->started;
	if (!patience->counts_cpu_time || waited < patience->limit)
		return waited >= patience->limit;
	double helped = patience->grace > 0 ? helpers_seconds(child) - patience->helpers_at_start : 0;
	patience->has_used_grace = helped > patience->grace;
	double limit = patience->limit + (patience->has_used_grace ? patience->grace : helped);
	return waited >= (double)SECOND_ATTEMPT_FACTOR * limit ||
	       child_cpu_seconds(child) - patience->cpu_at_start >= limit;
}

bool child_wait_patiently(struct child *child, struct patience *patience)
{
	while (!has_run_out(patience, child) && !patience->was_greedy) {
		if (child_wait(child, seconds_now() + 0.05))
			return true;
		patience->was_greedy = patience->most_bytes && resident_bytes(child) > patience->most_bytes;
	}
	if (patience->counts_cpu_time || patience->was_greedy)
		note_transient();
	return false;
}
