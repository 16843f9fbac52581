/* The switches that a script asks for, as words with spaces between. */
#pragma once

#include "lib/base/base.h"

typedef LIST(struct switch_request {
	const char *engine;
	struct text switches;
}) switch_request_list;

/* Of the script that was split into this folder, with one for each engine. They last until exit. */
const switch_request_list *switch_requests(const char *folder);
const char *switches_asked(const char *folder, const char *engine);
/* The comment that asks for them, if there are any. */
void put_switches(struct text *out, const char *engine, const char *switches);
