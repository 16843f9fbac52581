/* value-show: reads labelled outcomes; writes their values for a person, as decimal and as bits. */
#include "lib/base/record.h"
#include "lib/record/value.h"

static const char usage[] =
    "usage: value-show <RECORDS\n"
    "Reads 'label outcome detail', and prints a table with a line for each value.\n";

static char *in_decimal(struct typed_value value)
{
	uint64_t bits = value.bits.low;
	union {
		uint64_t bits;
		float single;
		double wide;
	} number = {bits};
	int64_t integer = value.type == I32 ? (int32_t)bits : (int64_t)bits;
	if (value.type >= F32)
		return value.type == F32 ? format("%.9g", (double)number.single)
		                         : format("%.17g", number.wide);
	return integer < 0 ? format("%" PRIu64 " (%" PRId64 ")", bits, integer)
	                   : format("%" PRIu64, bits);
}

static void show_value(const char *label, const char *word)
{
	struct typed_value value;
	printf("  %-9s", label);
	if (!value_parse(word, &value) || value.type > V128) {
		printf("%s\n", word);
	} else if (value.type == V128) {
		printf("v128 as i32x4");
		for (uint32_t shift = 0; shift < 128; shift += 32)
			printf(" %" PRIu64, lane_at(value.bits, shift, false));
		printf("  %s\n", after(word, "v128:"));
	} else {
		printf("%s %-24s 0x%0*" PRIx64 "\n", type_name(value.type), in_decimal(value),
		       value.type == I32 || value.type == F32 ? 8 : 16, value.bits.low);
	}
}

int main(int argc, char **argv)
{
	parse_flags(argc, argv, usage, NULL);
	for (struct reader in = reader_open(NULL); record_next(&in, 2);) {
		const char *label = in.field[0];
		char *detail = in.field[2];
		if (!same(in.field[1], "return") || !*detail) {
			printf("  %-9s%s%s%s\n", label, in.field[1], *detail ? ": " : "", detail);
			continue;
		}
		for (char *word; (word = next_word(&detail, ' ')); label = "")
			show_value(label, word);
	}
	close_file(stdout, "the table");
	return 0;
}
