/*
 * verdict-suspect: reads verdicts; writes them again, adding to each failure the instruction that
 * best tells the script's failing functions from its passing ones. One bug then reads as one.
 */
#include "lib/base/record.h"
#include "lib/record/plan.h"
#include "lib/record/verdict.h"
#include "lib/wasm/host/code.h"

static const char usage[] =
    "usage: verdict-suspect --modules FOLDER --plan FILE <VERDICTS\n"
    "Gives each failure a suspect: the name of an instruction, if one stands out.\n";

struct function {
	bool has_failed;
	struct instruction *suspect;
	LIST(struct instruction *) uses;
};

struct instruction {
	const char *name;
	const struct function *last_user;
	uint32_t passing, unexplained; /* functions that use it */
};

struct survey {
	const char *folder;
	struct map modules, functions_by_name, instructions_by_name;
	LIST(struct function *) functions;
	LIST(struct instruction *) instructions;
};

static void note_use(struct survey *survey, struct function *function, const char *name)
{
	struct instruction *instruction = map_get(&survey->instructions_by_name, name);
	if (!instruction) {
		map_set(&survey->instructions_by_name, name,
		        instruction = allocate(1, sizeof *instruction));
		instruction->name = name;
		APPEND(survey->instructions, instruction);
	}
	if (instruction->last_user != function)
		APPEND(function->uses, instruction);
	instruction->last_user = function;
}

/* An export is often a thin wrapper, so what it calls directly counts too. */
static void note_uses(struct survey *survey, struct function *function,
                      const struct wasm_module *module, uint32_t index, bool follows_calls)
{
	FOR_EACH_INSTRUCTION (each, wasm_entity(module, KIND_FUNCTION, index)->code) {
		uint32_t opcode = each.is.opcode;
		if (opcode != OP_END && opcode != OP_LOCAL_GET && opcode != OP_I32_CONST)
			note_use(survey, function, operation_of(opcode)->name);
		if (follows_calls && opcode == OP_CALL &&
		    each.is.operand < module->entities[KIND_FUNCTION].count)
			note_uses(survey, function, module, (uint32_t)each.is.operand, false);
	}
}

static struct function *function_of(struct survey *survey, const struct step *step)
{
	const char *module = step->instance->module;
	char *name = format("%s %" PRIu32, module, step->function);
	struct function *function = map_get(&survey->functions_by_name, name);
	if (!function) {
		if (!map_get(&survey->modules, module))
			map_set(&survey->modules, module, load_module(survey->folder, module, NULL));
		map_set(&survey->functions_by_name, name, function = allocate(1, sizeof *function));
		APPEND(survey->functions, function);
		note_uses(survey, function, map_get(&survey->modules, module), step->function, true);
	}
	free(name);
	return function;
}

/* Most functions that use it must fail. Among such, this is the square of the Ochiai coefficient.
 */
static double suspicion(const struct instruction *instruction)
{
	double unexplained = instruction->unexplained;
	return instruction->unexplained > instruction->passing
	           ? unexplained * unexplained / (unexplained + instruction->passing)
	           : 0;
}

static struct instruction *most_suspect(struct survey *survey)
{
	FOR_EACH (instruction, survey->instructions)
		(*instruction)->unexplained = (*instruction)->passing = 0;
	FOR_EACH (function, survey->functions)
		FOR_EACH (use, (*function)->uses) {
			(*use)->unexplained += (*function)->has_failed && !(*function)->suspect;
			(*use)->passing += !(*function)->has_failed;
		}
	/* On a tie the later wins, since operands come before what is done with them. */
	struct instruction *best = NULL;
	FOR_EACH (instruction, survey->instructions)
		if (suspicion(*instruction) > 0 && (!best || suspicion(*instruction) >= suspicion(best)))
			best = *instruction;
	return best;
}

static void assign_suspects(struct survey *survey)
{
	for (struct instruction *suspect; (suspect = most_suspect(survey));)
		FOR_EACH (function, survey->functions)
			FOR_EACH (use, (*function)->uses)
				if (*use == suspect && (*function)->has_failed && !(*function)->suspect)
					(*function)->suspect = suspect;
}

int main(int argc, char **argv)
{
	struct survey survey = {0};
	const char *plan_path = NULL;
	parse_flags(
	    argc, argv, usage,
	    (struct flag[]){{"modules", &survey.folder, NULL}, {"plan", &plan_path, NULL}, {0}});
	if (!survey.folder || !plan_path)
		die("needs --modules and --plan; try --help");
	struct plan plan = {0};
	plan_read(&plan, plan_path);

	struct row {
		struct verdict_record verdict;
		const struct function *failed;
	};
	LIST(struct row) rows = {0};
	for (struct reader in = reader_open(NULL); record_next(&in, 1);) {
		if (rows.count == plan.steps.count)
			die_at(in.name, in.line, "this verdict is for no step");
		const struct step *step = &plan.steps.at[rows.count];
		struct verdict_record verdict = verdict_copy(verdict_read(&in));
		enum verdict_kind kind = verdict.kind;
		bool has_run = (kind == RAN_RIGHT || kind == RAN_WRONG) && step->function != WASM_NONE;
		struct function *function = has_run ? function_of(&survey, step) : NULL;
		if (function)
			function->has_failed |= kind == RAN_WRONG;
		APPEND(rows, (struct row){verdict, kind == RAN_WRONG ? function : NULL});
	}
	assign_suspects(&survey);
	FOR_EACH (row, rows) {
		if (row->failed && row->failed->suspect)
			row->verdict.suspect = row->failed->suspect->name;
		verdict_write(stdout, &row->verdict);
	}
	close_file(stdout, "records");
	return 0;
}
