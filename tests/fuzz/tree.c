/* A script as the reducer reads it. */
#include "findings/wast-reduce/fold.h"
#include "findings/wast-reduce/measure.h"
#include "fuzz.h"

void fuzz(struct bytes input)
{
	keep_memory();
	struct node *script = parse_script("input", input);
	struct text text = {0};
	refold(script);
	put_pretty(&text, script);
	cost_of(script);
}
