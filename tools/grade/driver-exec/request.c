#include "grade/driver-exec/request.h"

#include <sys/random.h>

struct requests requests_begin(void)
{
	struct requests requests = {0};
	uint32_t nonce;
	if (getentropy(&nonce, sizeof nonce))
		die_of_errno("random bytes");
	snprintf(requests.tag_prefix, sizeof requests.tag_prefix, "%08" PRIx32 ".", nonce);
	return requests;
}

struct text *request_add(struct requests *requests, enum verb verb, enum subject subject)
{
	APPEND(requests->list, (struct request){verb, subject});
	text_printf(&requests->lines, "\n%s%zu %s", requests->tag_prefix, requests->list.count,
	            verbs[verb]);
	return &requests->lines;
}

void requests_write(const struct requests *requests, const char *path)
{
	FILE *out = create_file(path);
	fprintf(out, "%s0 %s%s%s\n", requests->tag_prefix, verbs[START],
	        requests->has_externrefs ? " externref" : "", text_string(&requests->lines));
	close_file(out, path);
}

void requests_free(struct requests *requests)
{
	free(requests->list.at);
	free(requests->lines.data);
}
