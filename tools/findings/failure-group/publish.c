#include "findings/failure-group/publish.h"

#include "findings/failure-group/jobs.h"
#include "findings/failure-group/lanes.h"
#include "findings/failure-group/prose.h"
#include "findings/failure-group/title.h"

#include <ctype.h>

static struct text read_result(const struct triage_case *reduced, const char *name)
{
	return read_file(format("%s/%s", reduced->result, name));
}

/* A new script must not take the name of a listed one, since it will be copied in beside that. */
static struct document *add_script(struct publication *publication, const struct finding *finding,
                                   const char *stem, struct text script)
{
	struct map listed_stems = {0};
	FOR_EACH (each, publication->triage->listed) {
		char *name = duplicate(basename(first_failure(*each)->listed_path)),
		     *dot = strrchr(name, '.');
		if (dot)
			*dot = '\0';
		map_add(&listed_stems, name);
		free(name);
	}
	struct document *document =
	    folder_add(&publication->folder,
	               (struct document){stem, script, .is_from_hunt = publication->triage->is_hunt},
	               finding->is_known ? NULL : &listed_stems);
	map_free(&listed_stems);
	return document;
}

/* Each is saved, so that none is lost if it is another bug, and so that all can be listed. Gives
 * their names. */
static const char *add_variants(struct publication *publication, const struct finding *finding,
                                struct document *first)
{
	struct text names = {0};
	struct map scripts = {0};
	map_add(&scripts, first->script.data);
	FOR_EACH (variant, finding->variants) {
		struct text script = read_result(*variant, "reduced.wast");
		if (!map_add(&scripts, script.data))
			continue;
		const struct document *document =
		    add_script(publication, finding, format("%s.%zu", first->stem, scripts.count), script);
		const char *lane = first_failure(*variant)->lane;
		add_word(&names, format("%s.wast", document->stem));
		text_printf(&first->page, "Probably the same bug: %s.wast, in %s\n\n", document->stem,
		            lane);
		text_printf(&publication->summary, "        %s/%s.wast  (%s, probably the same bug)\n",
		            publication->shown_folder, document->stem, lane);
	}
	map_free(&scripts);
	return text_string(&names);
}

/* Returns them as LANE=PATH:LINE, with spaces between. */
static const char *add_listed(struct publication *publication, const struct finding *finding,
                              struct text *page)
{
	struct text column = {0};
	struct map seen = {0};
	FOR_EACH (variant, finding->variants) {
		const struct failure *listed = (*variant)->listed;
		if (!listed || !map_add(&seen, listed->case_name))
			continue;
		char *place = format("%s:%" PRIu32, listed->listed_path, listed->line);
		text_printf(&column, "%s%s=%s", column.size ? " " : "", listed->lane, place);
		text_printf(page, "Known in %s from %s\n\n", listed->lane, place);
		text_printf(&publication->summary, "        known in %s from %s\n", listed->lane, place);
		free(place);
	}
	map_free(&seen);
	return text_string(&column);
}

void prepare_pages(finding_list findings)
{
	FOR_EACH (finding, findings) {
		const struct triage_case *simplest = simplest_of(finding);
		if (file_is_missing(format("%s/details", simplest->result)))
			add_job(format("describe %s %s", simplest->result, first_failure(simplest)->lane));
		add_comparisons(finding);
	}
	run_jobs();
}

/* To follow "Cured by". Empty if nothing is. */
static char *describe_cure(const struct cure *cure, const struct comparison *comparison)
{
	word_list cures = words_in(cure->cures),
	          tiers = words_in(text_string(&comparison->passing_tiers));
	if (*cure->needs)
		APPEND(cures, format("leaving out %s", in_prose(words_in(cure->needs), "or")));
	FOR_EACH (tier, tiers)
		APPEND(cures, format("the tier %s", *tier));
	if (comparison->mending_release)
		APPEND(cures, format("release %s", comparison->mending_release));
	return in_prose(cures, "or");
}

static void put_evidence(struct text *page, const struct cure *cure,
                         const struct comparison *comparison)
{
	const char *cured_by = describe_cure(cure, comparison);
	text_printf(page, "Cured by %s.\n\n",
	            *cured_by ? cured_by
	            : cure->is_known
	                ? "nothing that was tried"
	                : "nothing that is known, since no switch could be tried on this script");
	if (*cure->needs)
		text_printf(page, "It needs %s, as the script's comment says.\n\n",
		            in_prose(words_in(cure->needs), "and"));
	if (comparison->first_release)
		text_printf(page, "The first named release that has it is %s.\n\n",
		            comparison->first_release);
	if (comparison->lines.size)
		text_printf(page, "%s\n", comparison->lines.data);
}

static bool is_private(const struct finding *finding)
{
	FOR_EACH (variant, finding->variants)
		if (may_be_security_matter((*variant)->reduced.failure))
			return true;
	return false;
}

static void add_places(struct publication *publication, const struct finding *finding,
                       const char *name, const char *title)
{
	FOR_EACH (each, finding->cases)
		FOR_EACH (failure, (*each)->failures)
			text_printf(&publication->places, "%s\t%s\t%s\t%s\t%s\n", failure->lane,
			            failure->module_key, failure->key, name, title);
}

static void start_page(struct text *page, const struct finding *finding, const char *title)
{
	/* An instruction's name keeps its spelling. */
	bool starts_with_name = strcspn(title, "._") < strcspn(title, " ");
	text_printf(page, "# %c%s\n\n", starts_with_name ? *title : toupper((uint8_t)*title),
	            title + 1);
	if (is_private(finding))
		text_put(
		    page,
		    "**This may be a security matter.** Report it privately, as the security policy of the engine's "
		    "makers asks. Keep this page and its script out of public trackers, repositories and logs.\n\n");
	text_printf(page, "Seen in: %s\n\n", lanes_of(finding, ", "));
}

/* The table and the summary may be published, so they say nothing of what a private finding needs.
 */
void add_finding(struct publication *publication, const struct finding *finding)
{
	const struct triage_case *simplest = simplest_of(finding);
	const struct cure *cure = &simplest->reduced.cure;
	bool is_public = !is_private(finding);
	struct document *document =
	    add_script(publication, finding, is_public ? stem_of(finding) : PRIVATE "finding",
	               read_result(simplest, "reduced.wast"));
	struct comparison comparison = compare(finding);
	const char *name = format("%s.wast", document->stem), *full_title = title_of(finding),
	           *title = is_public ? full_title : "a failure that may be a security matter",
	           *cured_by = is_public ? describe_cure(cure, &comparison) : "",
	           *lanes = lanes_of(finding, " "), *doubt = simplest->reduced.failure->doubt;

	start_page(&document->page, finding, full_title);
	put_evidence(&document->page, cure, &comparison);
	text_printf(&publication->summary, "%6zu  %s%s\n        %s/%s  (%s)\n", finding->failures,
	            title, finding->is_known ? " (known)" : "", publication->shown_folder, name, lanes);
	if (*cured_by)
		text_printf(&publication->summary, "        cured by %s\n", cured_by);
	if (!is_public)
		text_put(&publication->summary, "        report it to the engine's makers privately\n");
	if (*doubt) {
		text_printf(&document->page, "Note: %s.\n\n", doubt);
		text_printf(&publication->summary, "        %s\n", doubt);
	}
	const char *variants = add_variants(publication, finding, document),
	           *listed = add_listed(publication, finding, &document->page);
	text_put(&document->page, read_result(simplest, "details").data);

	text_printf(&publication->table, "%s\t%s\t%zu\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", name,
	            lanes, finding->failures, title, finding->is_known ? "known" : "new", listed,
	            cured_by, is_public ? cure->needs : "",
	            is_public && comparison.first_release ? comparison.first_release : "",
	            is_public ? "" : "private", text_string(&comparison.passing_lanes), variants);
	add_places(publication, finding, name, title);
}
