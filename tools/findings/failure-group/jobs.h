/* Has a command do what takes the compiler or the oracle, several jobs at once. */
#pragma once

/* The command is run once the file holds the jobs, one to a line. */
void jobs_start(const char *path, char **command);
/* From now on, standard error shows these words and the count of reductions, unless they are NULL.
 */
void show_progress(const char *words);
/* Its words, which this frees. None needs quotes. */
void add_job(char *job);
void run_jobs(void);
