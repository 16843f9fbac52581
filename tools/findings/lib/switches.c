#include "findings/lib/switches.h"

#include "lib/record/shape.h"

static struct switch_request *request_for(const switch_request_list *requests, const char *engine)
{
	FOR_EACH (request, *requests)
		if (same(request->engine, engine))
			return request;
	return NULL;
}

const switch_request_list *switch_requests(const char *folder)
{
	enum { LINE, ENGINE, SWITCH, FIELDS };
	switch_request_list *requests = allocate(1, sizeof *requests);
	char *path = format("%s/switches", folder);
	if (!file_is_missing(path))
		for (struct reader in = reader_open(path); record_next(&in, FIELDS);) {
			if (!request_for(requests, in.field[ENGINE]))
				APPEND(*requests, (struct switch_request){.engine = duplicate(in.field[ENGINE])});
			add_word(&request_for(requests, in.field[ENGINE])->switches, in.field[SWITCH]);
		}
	free(path);
	return requests;
}

const char *switches_asked(const char *folder, const char *engine)
{
	const struct switch_request *request = request_for(switch_requests(folder), engine);
	return request ? request->switches.data : "";
}

void put_switches(struct text *out, const char *engine, const char *switches)
{
	if (*switches)
		text_printf(out, ";; switches for %s: %s\n", engine, switches);
}
