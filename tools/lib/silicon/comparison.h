/* Compares an emulator's results with those of silicon. The two alone decide. */
#pragma once

#include "lib/silicon/manifest.h"

struct comparison_files {
	const char *manifest, *sut, *reference, *out, *text;
};

/* Writes the reports. True if the verdict is VALID. */
bool compare_with_silicon(struct comparison_files files);

/* One test's two results. */
struct pair {
	const struct test *test;
	const char *sut, *reference;
};

/* Files a divergence under its instruction form, in an object that is keyed by form. */
void group_divergence(json_t *forms, struct pair pair);
void describe_report(struct text *out, const json_t *report);
