#include "findings/failure-group/publish.h"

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

/* Each is saved, so that none is lost if it is another bug, and so that all can be listed. */
static void add_variants(struct publication *publication, const struct finding *finding,
                         struct document *first)
{
	struct map scripts = {0};
	map_add(&scripts, first->script.data);
	FOR_EACH (variant, finding->variants) {
		struct text script = read_result(*variant, "reduced.wast");
		if (!map_add(&scripts, script.data))
			continue;
		const struct document *document =
		    add_script(publication, finding, format("%s.%zu", first->stem, scripts.count), script);
		const char *lane = first_failure(*variant)->lane;
		text_printf(&first->page, "Probably the same bug: %s.wast, in %s\n\n", document->stem,
		            lane);
		text_printf(&publication->summary, "        %s/%s.wast  (%s, probably the same bug)\n",
		            publication->shown_folder, document->stem, lane);
	}
	map_free(&scripts);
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

void add_finding(struct publication *publication, const struct finding *finding)
{
	const struct triage_case *simplest = simplest_of(finding);
	bool is_hunt = publication->triage->is_hunt;
	struct document *document =
	    add_script(publication, finding, stem_of(finding), read_result(simplest, "reduced.wast"));
	const char *name = format("%s.wast", document->stem), *title = title_of(finding),
	           *lanes = lanes_of(finding, " "), *doubt = shown_failure(simplest)->doubt;

	text_printf(&document->page, "# %c%s\n\nSeen in: %s\n\n", toupper((uint8_t)*title), title + 1,
	            lanes_of(finding, ", "));
	text_printf(&publication->summary, "%6zu  %s%s\n        %s/%s  (%s)\n", finding->failures,
	            title, finding->is_known ? " (known)" : "", publication->shown_folder, name, lanes);
	text_printf(&publication->table, "%s\t%s\t%zu\t%s", name, lanes, finding->failures, title);
	if (*doubt) {
		text_printf(&document->page, "Note: %s.\n\n", doubt);
		text_printf(&publication->summary, "        %s\n", doubt);
	}
	if (is_hunt) {
		add_variants(publication, finding, document);
		text_printf(&publication->table, "\t%s\t%s", finding->is_known ? "known" : "new",
		            add_listed(publication, finding, &document->page));
	}
	text_put(&publication->table, "\n");
	text_put(&document->page, read_result(simplest, "details").data);

	FOR_EACH (each, finding->cases)
		FOR_EACH (failure, (*each)->failures)
			text_printf(&publication->places, "%s\t%s\t%s\t%s\t%s\n", failure->lane,
			            failure->module_key, failure->key, name, title);
}
