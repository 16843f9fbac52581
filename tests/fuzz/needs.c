/* A script as it is read for what each directive needs. */
#include "fuzz.h"
#include "gate/wast-needs/script.h"

void fuzz(struct bytes input)
{
	keep_memory();
	print_needs("input", input, stdout);
}
