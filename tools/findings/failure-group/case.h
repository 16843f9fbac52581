/* Cases, and what is known of each from its folder. See docs/findings.md. */
#pragma once

#include "lib/record/failure.h"
#include "lib/record/shape.h"

struct triage_case {
	LIST(struct failure) failures; /* the first stands for all */
	struct shape excerpt;

	enum { WAITING, REDUCED, EXPLAINED, UNREPEATED } state;
	char *suspects, *result; /* what it was reduced with, and the folder that this left */
	struct shape reduced;
	struct triage_case *explanation; /* a reduced case, which may be this one */
	bool is_known;
};

typedef LIST(struct triage_case *) case_list;

static inline const struct failure *first_failure(const struct triage_case *each)
{
	return each->failures.at;
}

/* The smallest first, and listed ones last. */
case_list read_cases(const char *folder, const char *failures);

/* Takes in the results that the folder has. Returns the cases to reduce next, if any. */
case_list next_wave(case_list cases, const char *folder);

/* Prints those of a hunt's new cases that are most likely to show another bug, as the next turn. */
void print_choice(case_list cases, case_list candidates);
void print_findings(case_list cases, FILE *places);

/* likeness.c */
bool same_shape(const struct shape *a, const struct shape *b);
/* Whether the larger has each part that matters in the smaller. */
bool is_within(const struct shape *smaller, const struct shape *larger);
/* The same, but that any operator may stand for another of its family. */
bool resembles(const struct shape *smaller, const struct shape *larger);
/* It needs one operator and nothing else, so that operator is wrong wherever it stands. */
bool is_one_operator(const struct shape *shape);
/* Whether the larger of two reduced cases has all that the smaller needs to fail. */
bool covers(const struct triage_case *smaller, const struct triage_case *larger);
