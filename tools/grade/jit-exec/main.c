/* jit-exec: reads a plan and an image; has the runner call into it, and writes raw outcomes. */
#include "grade/jit-exec/answer.h"
#include "grade/jit-exec/boot.h"
#include "grade/jit-exec/job.h"
#include "lib/base/tool.h"

#include <unistd.h>

static const char usage[] =
    "usage: jit-exec --runner ELF --modules FOLDER --compiled FILE [OPTIONS] [-- EMULATOR...] <PLAN\n"
    "Runs each step in a child process, or on a board. Prints:\n"
    "  number outcome detail cause place\n"
    "  --runner ELF         the part that runs on the target; it ends the emulator's command\n"
    "  --compiled FILE      what compile-each printed\n"
    "  --image STEM         STEM.image and STEM.map, from elf-flatten\n"
    "  --own-images FOLDER  the same, by module, for those that the compiler linked itself\n"
    "  --job FILE           where to write the runner's input, or the firmware (job)\n"
    "  --validates          the compiler claims to refuse invalid modules\n" SESSION_USAGE
    "  --only NUMBER        run this step and what it rests on; give its registers if it faults\n";

enum { BOOT_SECONDS = 120, LONGEST_LINE = 1 << 28, GATHERING_MICROSECONDS = 500 };

struct engine {
	struct target target;
	struct job_sources sources;
};

struct run {
	struct child child;
	struct batch *batch;
	struct patience boot;
	uint32_t nonce;
};

/* False if the runner has ended, or patience has run out. */
static bool next_answer(struct run *run, size_t position, struct answer *answer)
{
	struct child *child = &run->child;
	for (;;) {
		for (char *line; (line = child_line(child));)
			if (answer_read(line, run->nonce, position, answer))
				return true;
		if (child->output[0].size - child->consumed > LONGEST_LINE)
			child->consumed = child->output[0].size;
		if (child->output[1].size > LONGEST_LINE)
			text_clear(&child->output[1]);
		/* A UART gives a byte at a time, and waking for each would cost more than running. */
		usleep(GATHERING_MICROSECONDS);
		if (child->has_ended ||
		    !(position ? batch_await(run->batch, child) : child_wait_patiently(child, &run->boot)))
			return false;
	}
}

/* Nothing under test has run yet, so a failure here is no verdict on it. */
static void await_boot(struct run *run)
{
	struct answer answer = {0};
	run->boot = (struct patience){.limit = BOOT_SECONDS};
	patience_restart(&run->boot, &run->child);
	if (next_answer(run, 0, &answer) && answer.report == REPORT_READY)
		return;
	const char *how = run->child.has_ended ? describe_status(child_stop(&run->child)) : "no answer";
	die("the runner did not start: %s: %s", answer.text ? answer.text : how,
	    tool_words(text_string(&run->child.output[1]), NULL));
}

static void run_job(const struct engine *engine, struct batch *batch, const struct job *job)
{
	struct run run = {target_boot(&engine->target, text_bytes(&job->bytes)), batch,
	                  .nonce = job->nonce};
	await_boot(&run);
	bool is_answering = true;
	while (is_answering && !batch->is_over && batch->done < job->step_count) {
		struct answer answer;
		if ((is_answering = next_answer(&run, batch->done + 1, &answer)))
			answer_apply(answer, batch, &engine->sources);
	}
	bool has_ended = run.child.has_ended;
	int status = child_stop(&run.child);
	if (!is_answering && has_ended)
		batch_suspect(batch, OUTCOME_CRASH,
		              format("it ended the run: %s", describe_status(status)));
	else if (!is_answering)
		batch_suspect(batch, OUTCOME_HANG, "it did not end in time");
	child_free(&run.child);
}

static void run_batch(struct batch *batch, void *engine)
{
	struct job job = job_encode(&((struct engine *)engine)->sources, batch);
	if (job.step_count > batch->replayed) {
		run_job(engine, batch, &job);
	} else {
		batch->done = batch->replayed;
		batch_report(batch, OUTCOME_UNSUPPORTED,
		             "with what comes before it, it does not fit the board");
	}
	free(job.bytes.data);
}

int main(int argc, char **argv)
{
	struct engine engine = {.sources.own_images = "."};
	struct session session = {.run = run_batch, .engine = &engine};
	const char *runner = NULL, *compiled = NULL, *image = NULL, *job = "job", *only = "0";
	char **emulator = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"runner", &runner, NULL},
	                                              {"modules", &engine.sources.modules, NULL},
	                                              {"compiled", &compiled, NULL},
	                                              {"image", &image, NULL},
	                                              {"own-images", &engine.sources.own_images, NULL},
	                                              {"job", &job, NULL},
	                                              {"validates", NULL, &session.validates},
	                                              SESSION_FLAGS(session),
	                                              {"only", &only, NULL},
	                                              {0}});
	if (!runner || !engine.sources.modules || !compiled)
		die("needs --runner, --modules and --compiled; try --help");

	engine.target = (struct target){duplicate(runner), emulator, duplicate(job), 0, 0};
	target_inspect(&engine.target);
	session.engine_forks = !engine.target.job_start;
	engine.sources.capacity =
	    engine.target.job_start ? engine.target.job_end - engine.target.job_start : INT32_MAX;
	session.only = (uint32_t)flag_number("only", only);
	if (image)
		engine.sources.image = image_read(image);
	plan_read(&session.plan, NULL);
	plan_read_compiled(&session.plan, compiled);

	session_run(&session);
	session_print(&session, stdout);
	close_file(stdout, "records");
	return 0;
}
