/* What the runner and WABT print. */
#include "blame/oracle-exec/oracle.h"
#include "fuzz.h"
#include "grade/jit-exec/answer.h"

/* The build makes these for oracle-exec. Reading its output does not need them. */
const uint8_t guest_host[1];
const size_t guest_host_size;

static void as_answer(char *line)
{
	struct step instance = {.module = "m", .action = ACTION_INSTANTIATE};
	struct step step = {
	    .instance = &instance, .result_types = "i32 f64 v128 ref", .outcome = OUTCOME_PENDING};
	struct session session = {.plan.steps = {&instance, 1, 1},
	                          .limits.oracle_seconds = &(double){0}};
	struct batch batch = {.session = &session};
	APPEND(batch.steps, &step);
	struct job_sources sources = {
	    .image.symbols = {(struct image_symbol[]){{"1.f2", 16, 0}}, 1, 1}};

	/* No fuzzer would guess a checksum, so the line is also taken as if it had one. */
	struct answer answer;
	if (!answer_read(duplicate(line), 1, 1, &answer))
		answer = (struct answer){(uint8_t)*line % REPORTS, line + (*line != '\0')};
	answer_apply(answer, &batch, &sources);
}

void fuzz(struct bytes input)
{
	keep_memory();
	struct text text = {0};
	text_add(&text, input.data, input.size);
	as_answer(duplicate(text.data));
	for (enum action action = ACTION_INSTANTIATE; action < ACTION_NONE; action++) {
		struct step step = {.action = action, .module = "m", .call = &step};
		if (action != ACTION_EFFECTS)
			read_output(&(struct task){.step = &step}, &step, text.data);
	}

	enum value_type results[] = {F32, EXTERNREF, V128, FUNCREF};
	struct wasm_module module = {
	    .signatures = {&(struct wasm_signature){
	                       true, .results = {.at = results, .count = COUNT(results)}},
	                   .count = 1},
	    .entities[KIND_FUNCTION] = {&(struct wasm_entity){0}, .count = 1},
	    .exports = {&(struct wasm_export){.kind = KIND_FUNCTION}, .count = 1}};
	struct step call = {.action = ACTION_INVOKE, .call = &call};
	read_output(&(struct task){.step = &call, .instance = &(struct task){.wasm = &module}}, &call,
	            text.data);
}
