/* failure-group: reads failures; has them probed and reduced, and writes the findings that they
 * come to. */
#include "findings/failure-group/avoid.h"
#include "findings/failure-group/choice.h"
#include "findings/failure-group/jobs.h"
#include "findings/failure-group/lanes.h"
#include "findings/failure-group/publish.h"

#include "lib/record/suite.h"

static const char usage[] =
    "usage: failure-group --cases FOLDER [OPTIONS] -- COMMAND... <FAILURES\n"
    "Reads failure-list's records. For what takes the compiler, it writes jobs for case.sh to\n"
    "FOLDER/jobs and runs the command. What they leave in the folder is taken up by later runs.\n"
    "  --script       print the path of each finding's script\n"
    "  --progress TEXT  standard error is a terminal, where this is to be shown with the count of reductions\n"
    "  --counts FILE  gets: failures those-in-findings findings new-findings reductions known-reductions\n"
    "  --lanes FILE   for each: lane title-of-its-target engine|compiler\n"
    "  --sites FILE   where else to try findings: lane lane|tier|release name work-folder its-lane key\n"
    "  --publish OUT --ledger FILE\n"
    "                 write OUT/findings and OUT/findings.tsv, and print a summary\n"
    "      --shown-as PATH, --work PATH  the user's names for OUT and for the working directory\n"
    "      --graded FILE --start FOLDER  suite-gather's records of scripts that must stay in place\n"
    "      --places FILE  gets for each failure: lane module-key key name title\n"
    "      --earlier FILE  has paths, each some .../findings/NAME.wast, to put in OUT/findings/earlier\n"
    "A hunt reduces only some cases, and exits with 1 if it publishes a new finding or an unsorted script:\n"
    "  --turns FILE   has those that it has taken up so far: case turn\n"
    "  --take one|last  adds one more turn to that, or all that it takes to end the hunt\n"
    "  --listed FILE  the failures that a baseline lists, which may make others known\n"
    "  --avoid FILE   gets what later programs should avoid: lane shape-file switch-that-cures-it\n";

struct options {
	const char *progress, *counts, *lanes, *sites, *turns, *take, *listed, *avoid;
	const char *out, *ledger, *shown_as, *work, *graded, *start, *places, *earlier;
	bool prints_scripts;
};

static void write_counts(const struct triage *triage, finding_list findings, const char *path)
{
	size_t failures = 0, explained = 0, known_reductions = 0;
	FOR_EACH (each, triage->cases)
		failures += triage->is_hunt || (*each)->state != NO_BUG_SHOWN ? (*each)->failures.count : 0;
	FOR_EACH (finding, findings)
		explained += finding->failures;
	FOR_EACH (each, triage->done)
		known_reductions += reduced_for(*each) && reduced_for(*each)->listed;
	record_save(path, format("%zu\t%zu\t%zu\t%zu\t%zu\t%zu\n", failures, explained, findings.count,
	                         count_new(findings), triage->done.count, known_reductions));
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

static bool publish(const struct triage *triage, finding_list findings, struct options options)
{
	if (!options.ledger)
		die("--publish needs --ledger");
	prepare_pages(findings);
	static struct publication publication;
	publication = (struct publication){
	    .triage = triage,
	    .folder = folder_open(format("%s/findings", options.out), options.ledger),
	    .shown_folder = format("%s/findings", options.shown_as ? options.shown_as : options.out),
	    .shown_work = options.work,
	};
	if (options.graded)
		note_graded(&publication.folder, options.graded, options.start);
	FOR_EACH (finding, findings)
		add_finding(&publication, finding);
	bool has_unsorted = add_the_unsorted(&publication);
	if (options.earlier)
		for (struct reader in = reader_open(options.earlier); record_next(&in, 1);)
			add_unfinished(&publication.folder, in.field[0]);

	if (options.places)
		write_file(options.places, bytes_of(text_string(&publication.places)));
	folder_commit(&publication.folder, format("%s/findings.tsv", options.out),
	              bytes_of(text_string(&publication.table)),
	              bytes_of(text_string(&publication.unsorted)));
	fputs(text_string(&publication.summary), stdout);
	return triage->is_hunt && (has_unsorted || count_new(findings));
}

static void sort_out(struct triage *triage, struct options options)
{
	triage->is_hunt = options.turns != NULL;
	triage->cases = read_cases(NULL);
	cut_cases(triage, triage->cases);
	if (options.listed) {
		triage->listed = read_cases(options.listed);
		cut_cases(triage, triage->listed);
		choose_short(triage);
	}
	if (triage->is_hunt)
		repeat_turns(triage, options.turns);
	else
		reduce_cases(triage);
	match_listed(triage);
	if (triage->is_hunt && options.take)
		(same(options.take, "last") ? take_last_turns : take_turn)(triage, options.turns);
}

int main(int argc, char **argv)
{
	static struct triage triage;
	struct options options = {.work = ".", .start = "."};
	char **command = parse_flags(argc, argv, usage,
	                             (struct flag[]){{"cases", &triage.folder, NULL},
	                                             {"script", NULL, &options.prints_scripts},
	                                             {"progress", &options.progress, NULL},
	                                             {"counts", &options.counts, NULL},
	                                             {"lanes", &options.lanes, NULL},
	                                             {"sites", &options.sites, NULL},
	                                             {"publish", &options.out, NULL},
	                                             {"ledger", &options.ledger, NULL},
	                                             {"shown-as", &options.shown_as, NULL},
	                                             {"work", &options.work, NULL},
	                                             {"graded", &options.graded, NULL},
	                                             {"start", &options.start, NULL},
	                                             {"places", &options.places, NULL},
	                                             {"earlier", &options.earlier, NULL},
	                                             {"turns", &options.turns, NULL},
	                                             {"take", &options.take, NULL},
	                                             {"listed", &options.listed, NULL},
	                                             {"avoid", &options.avoid, NULL},
	                                             {0}});
	if (!triage.folder || !*command)
		die("needs --cases and a command; try --help");
	jobs_start(format("%s/jobs", triage.folder), command);
	show_progress(options.progress);
	if (options.lanes)
		read_lanes(options.lanes);
	if (options.sites)
		read_sites(options.sites);

	sort_out(&triage, options);
	finding_list findings = group_cases(triage.cases);
	if (options.counts)
		write_counts(&triage, findings, options.counts);
	if (options.avoid)
		write_avoided(&triage, findings, options.avoid);
	FOR_EACH (finding, findings)
		if (options.prints_scripts)
			printf("%s/reduced.wast\n", simplest_of(finding)->result);
	bool is_red = options.out && publish(&triage, findings, options);
	close_file(stdout, "records");
	return is_red ? EXIT_DIFFERENT : 0;
}
