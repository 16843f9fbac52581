/* A script as the reducer reads it. */
#include "fuzz.h"
#include "wast-reduce/fold.h"
#include "wast-reduce/measure.h"

void fuzz(struct bytes input)
{
	keep_memory();
	struct node *script = parse_script("input", input);
	struct text text = {0};
	refold(script);
	put_pretty(&text, script);
	cost_of(script);
}
