/* A disassembler's text, as the reducer lays it out. */
#include "findings/wast-reduce/layout.h"
#include "fuzz.h"

void fuzz(struct bytes input)
{
	keep_memory();
	lay_out_fields(&(struct text){0}, input, false);
}
