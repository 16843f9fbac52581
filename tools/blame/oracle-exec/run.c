/* One life of the interpreter: turns what it prints, and how it ends, into outcomes. */
#include "blame/oracle-exec/oracle.h"
#include "lib/record/trap.h"

/* It reads its whole script before the first mark. */
enum { SECONDS_TO_START = 300 };

struct run {
	struct batch *batch;
	struct child child;
	struct patience start;
	bool has_started;
	struct text output; /* since the last mark */
};

static bool await(struct run *run)
{
	child_let_output_gather();
	return run->has_started ? batch_await(run->batch, &run->child)
	                        : child_wait_patiently(&run->child, &run->start);
}

/* False if it ended or hung first. */
static bool read_to_mark(struct run *run)
{
	text_clear(&run->output);
	do {
		for (char *line; (line = child_line(&run->child));) {
			if (same(line, "called host spectest.print_i32(i32:0) =>"))
				return true;
			text_printf(&run->output, "%s\n", line);
		}
	} while (!run->child.has_ended && await(run));
	return false;
}

static void report_output(struct batch *batch, const struct task *tasks, const char *output)
{
	struct step *step = batch_step(batch);
	const struct task *task = &tasks[step->number];
	struct ending ending = read_output(tasks, step, output);
	/* The spec sets no depth, and WABT's is under 2,000 calls. */
	if (ending.outcome == OUTCOME_TRAP && task->is_to_return && !batch->session->limits.advises &&
	    trap_kinds(ending.words) == trap_exhaustion())
		ending = (struct ending){OUTCOME_UNSUPPORTED, ORACLE_STACK_IS_SMALL};
	batch_report(batch, ending.outcome, ending.words);
	/* Such a trap has ended every call that was under way. */
	bool has_unwound =
	    step->call->depth && ending.outcome == OUTCOME_TRAP && !has_mark(output, MARK_EXCEPTION);
	if (has_unwound && !batch->is_over) {
		batch_step(batch)->note =
		    note_of(OUTCOME_UNSUPPORTED, "WABT cannot go on after a trap within an import");
		batch->is_over = true;
	}
}

void run_batch_on_oracle(struct batch *batch, void *context)
{
	struct oracle *oracle = context;
	write_script(oracle, batch);
	struct run run = {.batch = batch,
	                  .child = child_start(oracle->command.at, -1),
	                  .start = {.limit = SECONDS_TO_START}};
	patience_restart(&run.start, &run.child);
	if (!read_to_mark(&run))
		die("cannot run a script on wabt: %.400s%.400s", run.output.data,
		    text_string(&run.child.output[1]));

	run.has_started = true;
	while (!batch->is_over && read_to_mark(&run))
		report_output(batch, oracle->tasks, run.output.data);
	int status = child_stop(&run.child);
	if (!batch->is_over && run.child.has_ended)
		batch_suspect(batch, OUTCOME_CRASH, describe_status(status));
	else if (!batch->is_over)
		batch_suspect(batch, OUTCOME_HANG, "it did not end in time");
	child_free(&run.child);
	free(run.output.data);
}
