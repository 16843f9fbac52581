/* hunt-scope: reads a lane's verdicts on features.wast; writes which proposals its hunt may use. */
#include "generate/lib/proposals.h"
#include "lib/oracle/list.h"
#include "lib/record/verdict.h"

static const char usage[] =
    "usage: hunt-scope --lane LANE --oracles FILE --graded ENGINE --left-out FILE <VERDICTS\n"
    "Prints a record for each oracle that knows more of the lane's proposals than those before it:\n"
    "  oracle proposals\n"
    "  --left-out FILE    gets sentences that name the other proposals, and say why\n" ORACLE_LIST_USAGE;

/* A wrong result is a reason to hunt there, so only what did not run counts as lacking. */
static uint32_t read_lacking(void)
{
	uint32_t ran = 0, refused = 0;
	for (struct reader in = reader_open(NULL); record_next(&in, 1);) {
		struct verdict_record verdict = verdict_read(&in);
		*(verdict.kind == RAN_RIGHT || verdict.kind == RAN_WRONG ? &ran : &refused) |=
		    features_named(verdict.export);
	}
	return ~ran | refused;
}

static uint32_t parts_of(const struct later_proposal *later)
{
	return ONLY(later->proposal) | later->needs;
}

static uint32_t print_offers(const struct oracle_list *oracles, uint32_t lacking)
{
	uint32_t offered = 0;
	FOR_EACH (oracle, oracles->named) {
		uint32_t own = 0;
		for (size_t i = 0; i < COUNT(later_proposals); i++)
			if (!(parts_of(&later_proposals[i]) & lacking) &&
			    oracle_knows(oracle, parts_of(&later_proposals[i])))
				own |= parts_of(&later_proposals[i]);
		if (!(own & ~offered))
			continue;
		offered |= own;
		printf("%s\t", oracle->name);
		for (enum proposal proposal = 0; proposal < PROPOSALS; proposal++)
			if (own & ONLY(proposal))
				printf(" %s", proposal_names[proposal]);
		putchar('\n');
	}
	return offered;
}

static const char *why_left_out(const struct oracle_list *oracles, uint32_t parts, uint32_t lacking)
{
	bool is_untested = parts & oracles->named.at[0].features.untested;
	if (parts & lacking && !is_untested)
		return "the lane did not run a small test of them";
	const char *remedy = oracle_remedy(oracles, parts);
	return format("%s%s%s%s",
	              is_untested ? "the assembler cannot read a small test of them"
	                          : "no oracle passed a small test of them",
	              *remedy ? " (set " : "", remedy, *remedy ? ")" : "");
}

/* A line for each reason. */
static void print_left_out(FILE *out, const char *lane, const char *reasons[COUNT(later_proposals)])
{
	for (size_t first = 0; first < COUNT(later_proposals); first++) {
		const char *reason = reasons[first];
		if (!reason)
			continue;
		fprintf(out, "%s: these were left out, since %s:", lane, reason);
		for (size_t i = first; i < COUNT(later_proposals); i++)
			if (reasons[i] && same(reasons[i], reason)) {
				fprintf(out, "%s %s", i == first ? "" : ",",
				        proposal_names[later_proposals[i].proposal]);
				reasons[i] = NULL;
			}
		fputs(".\n", out);
	}
}

int main(int argc, char **argv)
{
	const char *lane = NULL, *list = NULL, *graded = NULL, *left_out = NULL;
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"lane", &lane, NULL},
	                            {"oracles", &list, NULL},
	                            {"graded", &graded, NULL},
	                            {"left-out", &left_out, NULL},
	                            {0}});
	if (!lane || !list || !graded || !left_out)
		die("needs --lane, --oracles, --graded and --left-out; try --help");
	struct oracle_list oracles = oracle_list_read(list, graded);
	uint32_t lacking = read_lacking(), offered = print_offers(&oracles, lacking);
	const char *reasons[COUNT(later_proposals)] = {0};
	for (size_t i = 0; i < COUNT(later_proposals); i++)
		if (parts_of(&later_proposals[i]) & ~offered)
			reasons[i] = why_left_out(&oracles, parts_of(&later_proposals[i]), lacking);
	FILE *out = create_file(left_out);
	print_left_out(out, lane, reasons);
	close_file(out, left_out);
	close_file(stdout, "records");
	return 0;
}
