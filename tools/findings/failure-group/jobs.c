#include "findings/failure-group/jobs.h"

#include "lib/base/command.h"

static const char *jobs_path;
static char **jobs_command;
static struct text jobs;
static const char *progress;
static size_t reductions;

void jobs_start(const char *path, char **command)
{
	jobs_path = path;
	jobs_command = command;
}

void show_progress(const char *words)
{
	progress = words;
}

void add_job(char *job)
{
	reductions += after(job, "reduce ") != NULL;
	text_printf(&jobs, "%s\n", job);
	free(job);
}

void run_jobs(void)
{
	if (!jobs.size)
		return;
	if (progress)
		fprintf(stderr, "\r\033[K%sReductions: %zu.", progress, reductions);
	write_file(jobs_path, text_bytes(&jobs));
	text_clear(&jobs);
	struct text output, errors;
	bool went_well = run_to_end(jobs_command, &output, &errors);
	fprintf(stderr, "%s%s", progress ? "\r\033[K" : "", text_string(&errors));
	if (!went_well)
		die("one of the jobs in %s has failed", jobs_path);
	free(output.data);
	free(errors.data);
}
