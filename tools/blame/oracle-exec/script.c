/* The script for spectest-interp, which wants the keys of its JSON in order. */
#include "blame/oracle-exec/oracle.h"
#include "lib/record/effects.h"

/* Every command follows a comma, since the script opens with one that does nothing. */
#define COMMAND(type) ",\n{\"type\":\"" type "\",\"line\":0,"
#define INVOKE(module, field)                                                                      \
	"\"action\":{\"type\":\"invoke\",\"module\":\"" module "\",\"field\":\"" field "\",\"args\":["

static const char opening[] = "{\"source_filename\":\"script\",\"commands\":[\n"
                              "{\"type\":\"register\",\"line\":0,\"as\":\"unregistered\"}";
static const char mark[] = COMMAND("assert_return")
    INVOKE("marker", "mark") "{\"type\":\"i32\",\"value\":\"0\"}]},\"expected\":[]}";

static void write_binary(struct unit *unit)
{
	char *path = format("%s.wasm", unit->name);
	if (!unit->is_written)
		write_file(path, text_bytes(&unit->binary));
	unit->is_written = true;
	free(path);
}

static void write_instance(FILE *script, struct unit *unit)
{
	write_binary(unit);
	fprintf(script, COMMAND("module") "\"name\":\"%s\",\"filename\":\"%s.wasm\"}", unit->name,
	        unit->name);
	/* This registers the last instance made: to name one that failed would end the script. */
	fprintf(script, COMMAND("register") "\"as\":\"%s\"}", unit->name);
}

/* Only assert_invalid says on standard output why a module is refused. */
static void write_module(FILE *script, struct task *task)
{
	for (size_t i = 0; i < COUNT(task->hosts) && task->hosts[i].name; i++)
		write_instance(script, &task->hosts[i]);
	write_binary(&task->unit);
	fprintf(
	    script,
	    COMMAND(
	        "assert_invalid") "\"filename\":\"%s.wasm\",\"text\":\"\",\"module_type\":\"binary\"}",
	    task->unit.name);
	if (task->step->action == ACTION_INSTANTIATE || task->step->action == ACTION_LINK)
		write_instance(script, &task->unit);
}

static void write_action(FILE *script, const struct task *task)
{
	fprintf(script, COMMAND("action") INVOKE("%s", "%" PRIu32), task->instance->wrapper.name,
	        task->step->export);
	FOR_EACH (argument, task->arguments) {
		bool is_number = argument->type == I64;
		fprintf(script, "%s{\"type\":\"%s\",\"value\":\"", argument > task->arguments.at ? "," : "",
		        is_number ? "i64" : "externref");
		if (is_number || argument->bits != NULL_WORD)
			fprintf(script, "%" PRIu64 "\"}", argument->bits - (is_number ? 0 : FIRST_HOST_WORD));
		else
			fputs("null\"}", script);
	}
	fputs("]},\"expected\":[]}", script);
}

static void write_host_action(FILE *script, const struct task *task)
{
	const char *host = task->instance->hosts[1].name;
	if (task->step->action == ACTION_EFFECTS) {
		fprintf(script, COMMAND("action") INVOKE("%s", "show_effects") "]},\"expected\":[]}", host);
		return;
	}
#define NUMBER "{\"type\":\"i64\",\"value\":\"%" PRIu64 "\"}"
	uint64_t address;
	struct text bytes = bytes_to_fill(task->step->arguments, &address);
	for (uint64_t at = 0; at < bytes.size; at += sizeof(uint64_t)) {
		uint64_t word = 0, count = bytes.size - at < sizeof word ? bytes.size - at : sizeof word;
		memcpy(&word, bytes.data + at, count);
		fprintf(script,
		        COMMAND("action") INVOKE("%s", "fill") NUMBER "," NUMBER "," NUMBER
		                                                      "]},\"expected\":[]}",
		        host, address + at, word, count);
	}
	free(bytes.data);
}

static void write_wrapper(FILE *script, struct task *instance)
{
	if (!instance->wrapper.name)
		instance->wrapper =
		    (struct unit){.name = format("wrapper%s", instance->unit.name),
		                  .binary = make_wrapper(instance->wasm, instance->unit.name,
		                                         instance->is_wrapped, PRINTS_NUMBERS)};
	write_instance(script, &instance->wrapper);
}

static void write_once(FILE *script, struct unit unit)
{
	write_instance(script, &unit);
	free(unit.binary.data);
}

static void write_step(FILE *script, struct task *task)
{
	if (is_played(task->step))
		fputs(COMMAND("action") INVOKE("tape", "play") "]},\"expected\":[{\"type\":\"i32\"}]}",
		      script);
	else if (task->instance && is_host_action(task->step->action))
		write_host_action(script, task);
	else if (task->instance)
		write_action(script, task);
	else
		write_module(script, task);
	fputs(mark, script);
}

/* These come before the first command that leads to a step on their instance. */
static void write_companions(FILE *script, const struct oracle *oracle, const struct batch *batch,
                             struct task *instance, bool has_tape)
{
	write_wrapper(script, instance);
	if (has_tape)
		write_once(script, make_player(oracle->tasks, batch, instance));
}

void write_script(struct oracle *oracle, const struct batch *batch)
{
	FILE *script = create_file(SCRIPT_FILE);
	fputs(opening, script);
	write_instance(script, &oracle->marker);
	write_instance(script, &oracle->spectest);
	bool has_tape = false;
	FOR_EACH (step, batch->steps)
		has_tape |= (*step)->is_recorded || is_played(*step);
	if (has_tape)
		write_once(script, make_tape(batch));
	fputs(mark, script);

	bool *is_served = allocate(batch->session->plan.steps.count + 1, sizeof *is_served);
	for (size_t first = 0, next = 0; first < batch->steps.count; first = next) {
		do {
			struct task *task = &oracle->tasks[batch->steps.at[next]->number],
			            *instance = task->instance;
			if (instance && !ends_import(task->step->action) &&
			    !is_served[instance->step->number]) {
				write_companions(script, oracle, batch, instance, has_tape);
				is_served[instance->step->number] = true;
			}
		} while (++next < batch->steps.count && batch->steps.at[next]->depth);
		write_step(script, &oracle->tasks[batch->steps.at[first]->number]);
	}
	free(is_served);
	fputs("]}\n", script);
	close_file(script, SCRIPT_FILE);
}
