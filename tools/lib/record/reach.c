#include "lib/record/reach.h"

static const char digits[] = "0123456789abcdef";

static uint32_t marks_in_digit(const struct reach *reach, uint64_t place)
{
	return (uint32_t)(strchr(digits, reach->marks.data[place]) - digits);
}

uint64_t count_marks(const struct reach *reach, uint64_t first_block, uint64_t blocks)
{
	uint64_t count = 0;
	for (uint64_t at = first_block; at < first_block + blocks && at / 4 < reach->marks.size; at++)
		count += marks_in_digit(reach, at / 4) >> at % 4 & 1;
	return count;
}

void join_marks(struct reach *reach, const struct reach *other)
{
	while (reach->marks.size < other->marks.size)
		text_put(&reach->marks, "0");
	for (size_t i = 0; i < other->marks.size; i++)
		reach->marks.data[i] = digits[marks_in_digit(reach, i) | marks_in_digit(other, i)];
}

void add_marks(struct reach *reach, uint64_t bits)
{
	for (uint32_t shift = 0; shift < 64; shift += 4)
		text_add_byte(&reach->marks, (uint8_t)digits[bits >> shift & 0xf]);
}

struct reach reach_read(const struct reader *in)
{
	enum { MODULE = 1, MARKS, GAP };
	record_require(in, MARKS);
	if (in->field[MARKS][strspn(in->field[MARKS], digits)])
		die_at(in->name, in->line, "these marks are damaged");
	struct reach reach = {.module = duplicate(in->field[MODULE]), .gap = duplicate(in->field[GAP])};
	text_put(&reach.marks, in->field[MARKS]);
	return reach;
}

static struct reach_function read_function(const struct reader *in)
{
	enum { INDEX = 1, SIZE, BLOCKS, NAME };
	record_require(in, NAME);
	struct reach_function function = {record_number(in, INDEX), record_number(in, SIZE),
	                                  record_number(in, BLOCKS), duplicate(in->field[NAME])};
	if (!function.blocks || function.blocks > function.size)
		die_at(in->name, in->line, "this function's count of blocks is damaged");
	return function;
}

static struct reach_export read_export(const struct reader *in)
{
	enum { FUNCTION = 1, NAME };
	record_require(in, NAME);
	return (struct reach_export){record_number(in, FUNCTION), duplicate(in->field[NAME])};
}

void reach_read_part(const struct reader *in, struct reach *reach)
{
	if (same(in->field[0], "function"))
		APPEND(reach->functions, read_function(in));
	else if (same(in->field[0], "export"))
		APPEND(reach->exports, read_export(in));
	else
		die_at(in->name, in->line, "this record is damaged");
}

void reach_write(FILE *out, const struct reach *reach)
{
	fprintf(out, "reach\t%s\t%s\t%s\n", reach->module, text_string(&reach->marks), reach->gap);
	FOR_EACH (function, reach->functions)
		fprintf(out, "function\t%" PRIu32 "\t%" PRIu32 "\t%" PRIu32 "\t%s\n", function->index,
		        function->size, function->blocks, function->name);
	FOR_EACH (export, reach->exports)
		fprintf(out, "export\t%" PRIu32 "\t%s\n", export->function, export->name);
}
