/* Sums up the divergences of one instruction form, of which there may be thousands. */
#include "lib/silicon/comparison.h"

#include "lib/base/record.h"

/* The names of the outputs that differ, as in "rax cf". */
static char *differing_outputs(struct pair pair)
{
	if (after(pair.sut, "fault=") || after(pair.reference, "fault="))
		return duplicate("whether it faults");
	struct text names = {0};
	char *sut = duplicate(pair.sut), *reference = duplicate(pair.reference);
	for (char *left = sut, *right = reference, *word; (word = next_word(&right, ' '));) {
		const char *other = next_word(&left, ' ');
		if (other && same(word, other))
			continue;
		text_put(&names, names.size ? " " : "");
		text_put(&names, strchr(word, '=') ? strsep(&word, "=") : "result");
	}
	free(sut);
	free(reference);
	return names.size ? names.data : duplicate("result");
}

static json_t *member(json_t *object, const char *key)
{
	if (!json_object_get(object, key))
		json_object_set_new(object, key, json_object());
	return json_object_get(object, key);
}

static void count_case(json_t *object)
{
	json_int_t cases = json_integer_value(json_object_get(object, "cases"));
	json_object_set_new(object, "cases", json_integer(cases + 1));
}

/* Lets a baseline know a set of cases without listing them. */
static void chain_digest(json_t *form, const char *key, const char *text)
{
	char *chained = format("%s %s", string_at(form, key), text);
	json_object_set_new(form, key, json_sprintf(SHORT_DIGEST, digest_of(bytes_of(chained)).hex));
	free(chained);
}

void group_divergence(json_t *forms, struct pair pair)
{
	char *name = form_of(pair.test->id);
	json_t *form = member(forms, name);
	json_object_set_new(form, "asm", json_string(string_at(pair.test->entry, "asm")));
	count_case(form);
	chain_digest(form, "cases_digest", pair.test->id);
	chain_digest(form, "cases_digest", pair.reference);
	chain_digest(form, "answers_digest", pair.sut);

	char *outputs = differing_outputs(pair);
	json_t *way = member(member(form, "differs_in"), outputs);
	count_case(way);
	if (!json_object_get(way, "example"))
		json_object_set_new(way, "example",
		                    json_pack("{ss sO* ss ss}", "id", pair.test->id, "inputs",
		                              json_object_get(pair.test->entry, "inputs"), "reference",
		                              pair.reference, "sut", pair.sut));
	free(outputs);
	free(name);
}
