/* failure-group: reads failures and what reducing them has left; writes the next jobs, or findings.
 */
#include "findings/failure-group/publish.h"

#include "lib/record/suite.h"

static const char usage[] =
    "usage: failure-group --cases FOLDER [--turns FILE] [--listed FILE] MODE <FAILURES\n"
    "Reads failure-list's records, and what jobs have left for them in the folder.\n"
    "  --turns FILE   this is a hunt, which reduces only these: case turn\n"
    "  --listed FILE  the failures that a baseline lists, which may make others known\n"
    "The modes are:\n"
    "  --next [--pages]  print jobs for case.sh, which may be done all at once. The other modes\n"
    "                 need all of them done. With --pages, each finding gets a page.\n"
    "  --script       print the path of each finding's script\n"
    "  --choose       print the next turn. With --listed, a new finding may end the turns.\n"
    "  --avoid        print what later programs should avoid, some several times: lane shape-file\n"
    "  --count        print how many there are: failures failures-in-findings findings new-findings\n"
    "  --publish OUT --ledger FILE [UNFINISHED-SCRIPT...]\n"
    "                 write OUT/findings and OUT/findings.tsv, and print a summary. The operands,\n"
    "                 each some .../findings/NAME.wast, go to OUT/findings/earlier.\n"
    "                 Exits with 1 for a hunt that has a new finding or an unsorted script.\n"
    "      --shown-as PATH, --work PATH  the user's names for OUT and for the working directory\n"
    "      --graded FILE --start FOLDER  suite-gather's records of scripts that must stay in place\n"
    "      --places FILE  gets for each failure: lane module-key key name title\n";

/* A finding that keeps coming back is avoided harder, up to this many times. */
enum { MOST_AVOIDED = 6 };

struct publish_flags {
	const char *out, *ledger, *shown_as, *work, *graded, *start, *places;
	char **unfinished;
};

static size_t count_new(finding_list findings)
{
	size_t count = 0;
	FOR_EACH (finding, findings)
		count += !finding->is_known;
	return count;
}

static void ask_for_pages(struct triage *triage, finding_list findings)
{
	FOR_EACH (finding, findings) {
		const struct triage_case *simplest = simplest_of(finding);
		if (file_is_missing(format("%s/details", simplest->result)))
			text_printf(&triage->jobs, "describe %s %s\n", simplest->result,
			            first_failure(simplest)->lane);
	}
}

static void print_avoided(const struct finding *finding)
{
	char *lanes = lanes_of(finding, " ");
	for (const char *lane; (lane = next_word(&lanes, ' '));) {
		size_t times = 0;
		FOR_EACH (each, finding->cases)
			if ((*each)->turn && same(first_failure(*each)->lane, lane) && times++ < MOST_AVOIDED)
				printf("%s\t%s/reduced.shape\n", lane, simplest_of(finding)->result);
	}
}

static void print_counts(const struct triage *triage, finding_list findings)
{
	size_t failures = 0, explained = 0;
	FOR_EACH (each, triage->cases)
		failures += triage->is_hunt || (*each)->state != NO_BUG_SHOWN ? (*each)->failures.count : 0;
	FOR_EACH (finding, findings)
		explained += finding->failures;
	printf("%zu\t%zu\t%zu\t%zu\n", failures, explained, findings.count, count_new(findings));
}

static void note_graded(struct findings_folder *folder, const char *suite, const char *start)
{
	for (struct reader in = reader_open(suite); record_next(&in, 1);) {
		if (!same(in.field[0], "script"))
			continue;
		char *path = unescape(script_read(&in).path).data;
		folder_note_graded(folder, *path == '/' ? path : format("%s/%s", start, path));
	}
}

static void add_unfinished(struct findings_folder *folder, const char *path)
{
	const char *place = strstr(path, "/findings/"), *suffix = strrchr(path, '.');
	const char *stem = place ? after(place, "/findings/") : NULL;
	if (!stem || !suffix || suffix < stem)
		die("%s is no finding's script", path);
	folder_add_earlier(folder, format("%.*s", (int)(stem - path), path),
	                   format("%.*s", (int)(suffix - stem), stem));
}

static bool publish(const struct triage *triage, finding_list findings, struct publish_flags flags)
{
	if (!flags.ledger)
		die("--publish needs --ledger");
	static struct publication publication;
	publication = (struct publication){
	    .triage = triage,
	    .folder = folder_open(format("%s/findings", flags.out), flags.ledger),
	    .shown_folder = format("%s/findings", flags.shown_as ? flags.shown_as : flags.out),
	    .shown_work = flags.work,
	};
	if (flags.graded)
		note_graded(&publication.folder, flags.graded, flags.start);
	FOR_EACH (finding, findings)
		add_finding(&publication, finding);
	bool has_unsorted = add_the_unsorted(&publication);
	for (char **path = flags.unfinished; *path; path++)
		add_unfinished(&publication.folder, *path);

	if (flags.places)
		write_file(flags.places, bytes_of(text_string(&publication.places)));
	folder_commit(&publication.folder, format("%s/findings.tsv", flags.out),
	              bytes_of(text_string(&publication.table)));
	fputs(text_string(&publication.summary), stdout);
	return triage->is_hunt && (has_unsorted || count_new(findings));
}

int main(int argc, char **argv)
{
	static struct triage triage;
	struct publish_flags flags = {.work = ".", .start = "."};
	const char *turns = NULL, *listed = NULL;
	bool next = false, pages = false, script = false, choose = false, avoid = false, count = false;
	flags.unfinished = parse_flags(argc, argv, usage,
	                               (struct flag[]){{"cases", &triage.folder, NULL},
	                                               {"turns", &turns, NULL},
	                                               {"listed", &listed, NULL},
	                                               {"next", NULL, &next},
	                                               {"pages", NULL, &pages},
	                                               {"script", NULL, &script},
	                                               {"choose", NULL, &choose},
	                                               {"avoid", NULL, &avoid},
	                                               {"count", NULL, &count},
	                                               {"publish", &flags.out, NULL},
	                                               {"ledger", &flags.ledger, NULL},
	                                               {"shown-as", &flags.shown_as, NULL},
	                                               {"work", &flags.work, NULL},
	                                               {"graded", &flags.graded, NULL},
	                                               {"start", &flags.start, NULL},
	                                               {"places", &flags.places, NULL},
	                                               {0}});
	if (!triage.folder || next + script + choose + avoid + count + (flags.out != NULL) != 1)
		die("needs --cases and one mode; try --help");
	triage.is_hunt = turns != NULL;
	triage.cases = read_cases(NULL);
	if (listed)
		triage.listed = read_cases(listed);

	cut_cases(&triage, turns);
	if (!triage.jobs.size)
		reduce_cases(&triage);
	if (!triage.jobs.size)
		match_listed(&triage);
	finding_list findings = triage.jobs.size ? (finding_list){0} : group_cases(triage.cases);
	if (pages || flags.out)
		ask_for_pages(&triage, findings);

	bool is_red = false;
	if (next) {
		fputs(text_string(&triage.jobs), stdout);
	} else if (triage.jobs.size) {
		die("some jobs have yet to be done; try --next");
	} else if (script) {
		FOR_EACH (finding, findings)
			printf("%s/reduced.wast\n", simplest_of(finding)->result);
	} else if (avoid) {
		FOR_EACH (finding, findings)
			print_avoided(finding);
	} else if (count) {
		print_counts(&triage, findings);
	} else if (flags.out) {
		is_red = publish(&triage, findings, flags);
	} else {
		print_choice(&triage, listed && count_new(findings));
	}
	close_file(stdout, "records");
	return is_red ? EXIT_DIFFERENT : 0;
}
