#include "grade/jit-exec/job.h"

#include "lib/base/digest.h"
#include "lib/base/record.h"
#include "lib/record/effects.h"
#include "lib/record/runner-protocol.h"
#include "lib/record/value.h"
#include "lib/wasm/host/encode.h"

/* Both tables are by the number of a step. */
struct encoder {
	const struct job_sources *sources;
	uint32_t *slots, slot_count;
	const struct step **last_of_group;
};

static void encode_image(struct text *out, const struct image *image)
{
	encode_unsigned(out, image->address);
	encode_sized(out, text_bytes(&image->content));
	encode_unsigned(out, image->segments.count);
	FOR_EACH (segment, image->segments) {
		encode_unsigned(out, segment->offset);
		encode_unsigned(out, segment->size);
		encode_unsigned(out, segment->access);
	}
	encode_unsigned(out, image->code.count);
	FOR_EACH (run, image->code) {
		encode_unsigned(out, run->offset);
		encode_unsigned(out, run->size);
	}
}

static void encode_code(struct text *out, const struct job_sources *sources,
                        const struct step *step)
{
	char *stem = format("%s/%s", sources->own_images, step->module), *map = format("%s.map", stem);
	bool has_own = file_exists(map);
	struct image own = has_own ? image_read(stem) : (struct image){0};
	char *prefix = has_own ? duplicate("") : format("%" PRIu32 ".", step->number);
	struct symbols symbols = image_symbols(has_own ? &own : &sources->image, prefix);

	encode_sized(out, text_bytes(&own.content));
	encode_unsigned(out, symbols.count);
	FOR_EACH (symbol, symbols) {
		encode_sized(out, bytes_of(after(symbol->name, prefix)));
		encode_unsigned(out, symbol->address);
		encode_unsigned(out, symbol->size);
	}
	free(own.content.data);
	free(prefix);
	free(map);
	free(stem);
}

static void encode_instantiation(struct text *out, struct encoder *encoder, const struct step *step)
{
	char *path = format("%s/%s.wasm", encoder->sources->modules, step->module);
	struct text binary = read_file(path);
	encode_unsigned(out, step->group);
	encode_unsigned(out, step->is_recorded ? step->number : 0);
	encode_sized(out, text_bytes(&binary));
	encode_code(out, encoder->sources, step);
	for (uint32_t i = 0; i < step->import_count; i++) {
		const struct import *import = &step->imports[i];
		encode_unsigned(out,
		                import->provider ? encoder->slots[import->provider->number] : SPECTEST);
		encode_unsigned(out, import->export);
	}
	encoder->slots[step->number] = ++encoder->slot_count;
	free(binary.data);
	free(path);
}

static void encode_arguments(struct text *out, const struct step *step)
{
	char *arguments = duplicate(step->arguments);
	for (char *rest = arguments, *word; (word = next_word(&rest, ' '));) {
		struct typed_value value;
		if (!value_parse(word, &value))
			die("step %" PRIu32 " has an argument that is no value: %s", step->number, word);
		encode_unsigned(out, value.bits.low);
		encode_unsigned(out, value.bits.high);
	}
	free(arguments);
}

static void encode_action(struct text *out, const struct encoder *encoder, const struct step *step)
{
	encode_unsigned(out, encoder->slots[step->instance->number]);
	if (step->action == ACTION_FILL) {
		uint64_t address;
		struct text bytes = bytes_to_fill(step->arguments, &address);
		encode_unsigned(out, address);
		encode_sized(out, text_bytes(&bytes));
		free(bytes.data);
	}
	const char *ranges = step->action == ACTION_CHECKSUM ? step->arguments : "";
	for (uint64_t address, size; next_range(&ranges, &address, &size);) {
		encode_unsigned(out, address);
		encode_unsigned(out, size);
	}
	if (uses_export(step->action)) {
		encode_unsigned(out, step->export);
		encode_arguments(out, step);
	}
}

static void encode_step(struct text *out, struct encoder *encoder, const struct session *session,
                        const struct step *step)
{
	bool forks = session->engine_forks && is_isolated(session, step);
	static const enum operation operations[] = {[ACTION_INSTANTIATE] = JOB_INSTANTIATE,
	                                            [ACTION_INVOKE] = JOB_INVOKE,
	                                            [ACTION_GET] = JOB_GET,
	                                            [ACTION_FILL] = JOB_FILL,
	                                            [ACTION_EFFECTS] = JOB_EFFECTS,
	                                            [ACTION_CHECKSUM] = JOB_CHECKSUM,
	                                            [ACTION_RESUME] = JOB_RESUME,
	                                            [ACTION_ABORT] = JOB_ABORT,
	                                            [ACTION_THROW] = JOB_THROW};
	encode_unsigned(out, operations[step->action]);
	encode_unsigned(out, (forks ? STEP_IS_ISOLATED : 0) |
	                         (encoder->last_of_group[step->group] == step ? STEP_ENDS_GROUP : 0));
	if (step->action == ACTION_INSTANTIATE)
		encode_instantiation(out, encoder, step);
	else if (ends_import(step->action))
		encode_arguments(out, step);
	else
		encode_action(out, encoder, step);
}

struct job job_encode(const struct job_sources *sources, const struct batch *batch)
{
	size_t numbers = batch->session->plan.steps.count + 1, instances = 0;
	struct encoder encoder = {sources, allocate(numbers, sizeof(uint32_t)), 0,
	                          allocate(numbers, sizeof(struct step *))};
	FOR_EACH (step, batch->steps) {
		encoder.last_of_group[(*step)->group] = *step;
		instances += (*step)->action == ACTION_INSTANTIATE;
	}

	/* No code can know the digest of its own image, and the same job gives the same firmware. */
	struct job job = {0};
	memcpy(&job.nonce, digest_of(text_bytes(&sources->image.content)).hex, sizeof job.nonce);
	uint32_t size = 0;
	text_add(&job.bytes, &size, sizeof size);
	encode_unsigned(&job.bytes, job.nonce);
	encode_unsigned(&job.bytes, batch->session->only != 0);
	encode_unsigned(&job.bytes, instances);
	encode_image(&job.bytes, &sources->image);

	enum { LONGEST_SIZE = 5 };
	struct text step = {0};
	for (; job.step_count < batch->steps.count; job.step_count++) {
		text_clear(&step);
		encode_step(&step, &encoder, batch->session, batch->steps.at[job.step_count]);
		if (job.bytes.size + LONGEST_SIZE + step.size > sources->capacity)
			break;
		encode_sized(&job.bytes, text_bytes(&step));
	}
	size = (uint32_t)(job.bytes.size - sizeof size);
	memcpy(job.bytes.data, &size, sizeof size);
	free(step.data);
	free(encoder.slots);
	free(encoder.last_of_group);
	return job;
}
