/* Digests of what files, folders and programs hold, wherever they lie and whatever their dates. */
#pragma once

#include "lib/base/digest.h"

struct survey {
	struct sha256_ctx context;
	const char *memo; /* a folder that remembers large files */
	FILE *watch;      /* gets the state of each file that is read, or NULL */
	bool takes_hidden, takes_libraries;
};

void add_path(struct survey *survey, const char *path);
/* The first file of a watch list that is not as it was, or NULL. */
const char *first_changed(const char *watch_list);
