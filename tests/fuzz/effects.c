/* What a look at memory and host calls gives, and the script or module that is to be given calls.
 */
#include "lib/record/effects.h"
#include "front/suite-gather/suite.h"
#include "fuzz.h"
#include "lib/record/open-bits.h"

static char *next_text(struct bytes *input)
{
	struct bytes part = next_part(input);
	struct text text = {0};
	text_add(&text, part.data, part.size);
	return text.data;
}

void fuzz(struct bytes input)
{
	struct wasm_module module = {
	    .imports = {&(struct wasm_import){bytes_of("env"), bytes_of("log"), KIND_FUNCTION, 0},
	                .count = 1}};
	char *notes = next_text(&input), *expected = next_text(&input), *fill = next_text(&input);
	struct text difference = {0};
	uint64_t address;
	describe_first_difference(&difference, expected, spell_effects(&module, notes, 10));
	nearest_effects(expected, fill);
	parse_with_open_bits(expected, &(struct typed_value){0}, &(struct value){0});
	bytes_to_fill(fill, &address);
	source_of_program("/nowhere/input.wat", input);
}
