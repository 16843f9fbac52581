#include "grade/jit-exec/image.h"

#include "lib/base/record.h"
#include "lib/record/runner-protocol.h"

static int by_name(const void *a, const void *b)
{
	return strcmp(((const struct image_symbol *)a)->name, ((const struct image_symbol *)b)->name);
}

struct image image_read(const char *stem)
{
	enum { IMAGE, SEGMENT, CODE, SYMBOL };
	static const char *const kinds[] = {"image", "segment", "code", "symbol"};
	char *content = format("%s.image", stem), *map = format("%s.map", stem);
	struct image image = {.content = read_file(content)};
	for (struct reader in = reader_open(map); record_next(&in, 2);) {
		int kind = RECORD_CHOICE(&in, 0, kinds);
		uint32_t offset = record_number(&in, 1), size = kind == IMAGE ? 0 : record_number(&in, 2);
		uint32_t access = (strchr(in.field[3], 'w') ? MAY_WRITE : 0) |
		                  (strchr(in.field[3], 'x') ? MAY_EXECUTE : 0);
		if (kind == IMAGE)
			image.address = offset;
		else if (kind == SEGMENT)
			APPEND(image.segments, (struct segment){offset, size, access});
		else if (kind == CODE)
			APPEND(image.code, (struct segment){offset, size, 0});
		else
			APPEND(image.symbols,
			       (struct image_symbol){unescape(in.field[3]).data, image.address + offset, size});
	}
	SORT(image.symbols, by_name);
	free(content);
	free(map);
	return image;
}

struct symbols image_symbols(const struct image *image, const char *prefix)
{
	size_t first = 0, count = 0;
	for (size_t end = image->symbols.count; first < end;) {
		size_t middle = first + (end - first) / 2;
		if (strcmp(image->symbols.at[middle].name, prefix) < 0)
			first = middle + 1;
		else
			end = middle;
	}
	while (first + count < image->symbols.count &&
	       after(image->symbols.at[first + count].name, prefix))
		count++;
	return (struct symbols){count ? &image->symbols.at[first] : NULL, count, 0};
}

const struct image_symbol *image_symbol_at(const struct image *image, uint64_t address)
{
	const struct image_symbol *best = NULL;
	FOR_EACH (symbol, image->symbols)
		if (symbol->address <= address && (!best || symbol->address > best->address))
			best = symbol;
	return best;
}
