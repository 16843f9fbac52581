/* Writes the findings for the user, and says what has become of every other failure. */
#pragma once

#include "findings/failure-group/finding.h"
#include "findings/failure-group/folder.h"

struct publication {
	const struct triage *triage;
	struct findings_folder folder;
	const char *shown_folder, *shown_work; /* the user's names for that folder, and for this one */
	struct text summary;                   /* for people */
	struct text table;                     /* findings.tsv */
	struct text unsorted;                  /* findings/unsorted.tsv */
	struct text places;                    /* lane module-key key name title */
};

/* Has the jobs done that the findings' pages need. */
void prepare_pages(finding_list findings);
void add_finding(struct publication *publication, const struct finding *finding);
/* The failures that are in no finding. True if any of them makes a hunt red. */
bool add_the_unsorted(struct publication *publication);
