#include "lib/record/compiled.h"

#include "lib/wasm/wasm.h"

enum { MODULE, FUNCTION, OUTCOME, WORDS, FIELDS };

static bool is_outcome_of_compiling(enum outcome outcome)
{
	return outcome == OUTCOME_ACCEPTED || outcome == OUTCOME_DECLINED ||
	       outcome == OUTCOME_COMPILER_CRASH || outcome == OUTCOME_UNSUPPORTED ||
	       outcome == OUTCOME_SKIPPED;
}

bool compiled_next(struct reader *in, struct compiled_record *record)
{
	if (!record_next(in, FIELDS))
		return false;
	*record = (struct compiled_record){
	    .module = in->field[MODULE],
	    .function = same(in->field[FUNCTION], "-") ? WASM_NONE : record_number(in, FUNCTION),
	    .outcome = (enum outcome)RECORD_CHOICE(in, OUTCOME, outcome_names),
	    .words = in->field[WORDS]};
	if (!is_outcome_of_compiling(record->outcome))
		die_at(in->name, in->line, "'%s' is not an outcome of compiling", in->field[OUTCOME]);
	return true;
}

void compiled_print(FILE *out, struct compiled_record record)
{
	fprintf(out, "%s\t", record.module);
	if (record.function == WASM_NONE)
		fputc('-', out);
	else
		fprintf(out, "%" PRIu32, record.function);
	fprintf(out, "\t%s\t%s\n", outcome_names[record.outcome], record.words);
}
