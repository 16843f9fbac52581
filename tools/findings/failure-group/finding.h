/* The findings that the reduced cases come to. */
#pragma once

#include "findings/failure-group/case.h"

struct finding {
	/* The simplest first. The others seem to show its bug, but no evidence says so. */
	case_list variants;
	case_list cases; /* all that those explain, and themselves */
	size_t failures;
	bool is_known;
};

typedef LIST(struct finding) finding_list;

static inline const struct triage_case *simplest_of(const struct finding *finding)
{
	return finding->variants.at[0];
}

/* The commonest first. */
finding_list group_cases(case_list cases);
size_t count_new(finding_list findings);

char *lanes_of(const struct finding *finding, const char *separator);
