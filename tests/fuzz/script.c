/* A .wast script. */
#include "grade/wast-split/script.h"
#include "fuzz.h"

void fuzz(struct bytes input)
{
	split_script("input", input, NULL, stdout);
}
