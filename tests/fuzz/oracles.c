/* An oracle's verdicts on features.wast, and a list of oracles. Only spares name no file. */
#include "fuzz.h"
#include "lib/base/record.h"
#include "lib/oracle/list.h"

void fuzz(struct bytes input)
{
	struct text records = {0}, spares = {0};
	text_printf(&records, "named\tone\tone\tusers\t\t%s\n", as_file(0, next_part(&input)));
	text_add(&spares, input.data, input.size);
	for (char *rest = spares.data, *line; (line = next_word(&rest, '\n'));)
		text_printf(&records, "spare\t%s\n", line);
	struct oracle_list list = oracle_list_read(as_file(1, text_bytes(&records)), "v8");
	for (uint32_t feature = 1; feature <= CORE_FEATURE; feature <<= 1)
		oracle_remedy(&list, feature);
}
