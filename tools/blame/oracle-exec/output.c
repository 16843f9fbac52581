/* Reads what spectest-interp printed for one step. It goes on after errors. */
#include "blame/oracle-exec/oracle.h"
#include "lib/base/record.h"
#include "lib/record/effects.h"
#include "lib/record/import-call.h"
#include "lib/record/trap.h"

#define NUMBER_LABEL "spectest.print_i64(i64:"

/* The rest of the line in which the text first occurs, as a field; or NULL. */
static char *rest_of_line(const char *output, const char *text)
{
	const char *found = strstr(output, text);
	if (!found)
		return NULL;
	found += strlen(text);
	return escape((struct bytes){(const uint8_t *)found, strcspn(found, "\n")});
}

static struct ending read_trap(const char *message, enum outcome otherwise)
{
	if (after(message, "uncaught exception"))
		return (struct ending){OUTCOME_EXCEPTION, ""};
	if (after(message, "not implemented"))
		return (struct ending){OUTCOME_UNSUPPORTED, "WABT does not implement an instruction"};
	if (after(message, "invalid atomic access"))
		message = "unaligned atomic|out of bounds memory access";
	return (struct ending){trap_kinds(message) ? OUTCOME_TRAP : otherwise, message};
}

/* In a module that is well formed, these mean an encoding that is newer than the engine. */
static bool cannot_decode(const char *words)
{
	static const char *const complaints[] = {
	    "unexpected type form", "unexpected opcode",   "expected valid",           "not allowed",
	    "not supported",        "invalid global type", "must be a reference type",
	};
	for (size_t i = 0; i < COUNT(complaints); i++)
		if (strstr(words, complaints[i]))
			return true;
	return false;
}

static struct ending read_refusal(const struct task *task, const char *words)
{
	const char *why = words ? words : "its validator does not accept it";
	if (task->step->action == ACTION_VALIDATE && !(task->is_to_decode && cannot_decode(why)))
		return (struct ending){OUTCOME_REFUSED, why};
	return (struct ending){OUTCOME_UNSUPPORTED, format("WABT cannot load it: %s", why)};
}

static struct ending read_start_output(const char *output)
{
	char *words = rest_of_line(output, "error instantiating module: \"");
	if (!words)
		return (struct ending){OUTCOME_RETURN, ""};
	if (*words && words[strlen(words) - 1] == '"')
		words[strlen(words) - 1] = '\0';
	return read_trap(words, OUTCOME_UNLINKABLE);
}

static struct ending read_module_output(const struct task *task, const char *output)
{
	if (strstr(output, "assert_invalid passed") || strstr(output, "thinks module is invalid"))
		return read_refusal(task, rest_of_line(output, "error: "));
	if (!strstr(output, "expected module to be invalid") || strstr(output, "error reading module"))
		die("WABT cannot read %s.wasm in the scratch folder", task->unit.name);

	struct ending start = read_start_output(output);
	if (start.outcome != OUTCOME_RETURN)
		return start;
	enum action action = task->step->action;
	const char *blind_spot =
	    action == ACTION_VALIDATE || action == ACTION_LINK ? wabt_blind_spot(task) : NULL;
	if (blind_spot)
		return (struct ending){OUTCOME_UNSUPPORTED,
		                       format("WABT accepts it, but misses faults in %s", blind_spot)};
	return (struct ending){action == ACTION_INSTANTIATE ? OUTCOME_RETURN : OUTCOME_ACCEPTED, ""};
}

/* The wrapper prints its numbers, and then WABT prints the references that it returns. */
static const char *read_results(const struct task *task, const char *output)
{
	struct wasm_types types = export_signature(task->instance->wasm, task->step->export).results;
	struct words words = {0};
	expect_results(types, PRINTS_NUMBERS, &words);
	const char *numbers = output, *references = output;
	FOR_EACH (word, words) {
		const char *label = word->type == I64 ? NUMBER_LABEL : "externref:";
		const char **at = word->type == I64 ? &numbers : &references;
		/* The arguments of the call come before its results. */
		if (word->type != I64 && references == output && strstr(output, ") => externref:"))
			references = strstr(output, ") => externref:");
		if (!(*at = strstr(*at, label)))
			die("WABT printed too few results for line %" PRIu32, task->step->line);
		*at += strlen(label);
		/* It prints one more than a reference's number. */
		word->bits = strtoull(*at, NULL, 10) + (word->type == I64 ? 0 : FIRST_HOST_WORD - 1);
	}
	char *results = unwrap_results(types, PRINTS_NUMBERS, words.at);
	free(words.at);
	return results;
}

static struct ending read_action_output(const struct task *task, const char *output)
{
	const char *message = rest_of_line(output, "unexpected trap: ");
	if (message)
		return read_trap(message, OUTCOME_TRAP);
	bool is_commanded = !task->step->depth;
	if ((is_commanded && !strstr(output, ") =>")) || strstr(output, "unknown invoke"))
		return (struct ending){OUTCOME_UNSUPPORTED, "WABT cannot import this module's exports"};
	return (struct ending){OUTCOME_RETURN, read_results(task, output)};
}

static struct ending read_effects(const struct task *task, const char *output)
{
	static const char label[] = NUMBER_LABEL;
	if (strstr(output, "unexpected trap") || !strstr(output, label))
		return (struct ending){OUTCOME_UNSUPPORTED, "WABT cannot look at this memory"};
	struct text numbers = {0};
	for (const char *at = output; (at = strstr(at, label));) {
		at += strlen(label);
		text_printf(&numbers, "%.*s ", (int)strspn(at, "0123456789"), at);
	}
	char *effects = spell_effects(task->instance->wasm, numbers.data, 10);
	free(numbers.data);
	return (struct ending){OUTCOME_RETURN, effects};
}

static uint64_t next_number(const char **output)
{
	if (!(*output = strstr(*output, NUMBER_LABEL)))
		die("WABT printed too few numbers");
	return strtoull(*output += strlen(NUMBER_LABEL), NULL, 10);
}

static char *read_import_call(const struct task *tasks, const struct step *step, const char *output)
{
	uint64_t number = next_number(&output);
	const struct wasm_module *importer = number <= step->number ? tasks[number].wasm : NULL;
	if (!importer)
		die("WABT names an instance that it was not given");
	uint32_t import = (uint32_t)next_number(&output);
	struct wasm_types params = signature_of_import(importer, import)->params;
	struct value arguments[params.count + 1];
	for (uint32_t i = 0; i < params.count; i++) {
		arguments[i].low = next_number(&output);
		arguments[i].high = params.at[i] == V128 ? next_number(&output) : 0;
	}
	return spell_import_call(importer, import, arguments);
}

bool has_mark(const char *output, enum mark mark)
{
	char line[sizeof "print_i32(i32:0)"];
	snprintf(line, sizeof line, "print_i32(i32:%d)", (int)mark);
	return strstr(output, line);
}

struct ending read_output(const struct task *tasks, const struct step *step, const char *output)
{
	const struct task *task = &tasks[step->call->number];
	if (has_mark(output, MARK_IMPORT))
		return (struct ending){OUTCOME_RETURN, read_import_call(tasks, step, output)};
	if (has_mark(output, MARK_EXCEPTION))
		return step->action == ACTION_ABORT ? (struct ending){OUTCOME_TRAP, "unreachable"}
		                                    : (struct ending){OUTCOME_EXCEPTION, ""};
	if (is_host_action(step->action) && is_played(step) && strstr(output, "unexpected trap"))
		return (struct ending){OUTCOME_UNSUPPORTED, "WABT cannot reach these bytes of the memory"};
	if (step->action == ACTION_FILL)
		return (struct ending){OUTCOME_RETURN, ""};
	if (step->action == ACTION_EFFECTS)
		return read_effects(task, output);
	if (step->action == ACTION_CHECKSUM)
		return (struct ending){OUTCOME_RETURN, format("i32:%" PRIu64, next_number(&output))};
	if (task->instance)
		return read_action_output(task, output);
	return step == step->call ? read_module_output(task, output) : read_start_output(output);
}
