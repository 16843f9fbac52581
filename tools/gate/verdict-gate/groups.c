#include "gate/verdict-gate/groups.h"

void add_to(json_t *object, const char *name, json_int_t amount)
{
	json_t *number = json_object_get(object, name);
	if (number)
		json_integer_set(number, json_integer_value(number) + amount);
	else
		json_object_set_new(object, name, json_integer(amount));
}

static size_t place_of_group(struct groups *groups, struct member member)
{
	const struct finding_label *finding = finding_of(groups->findings, member.lane, member.row);
	const char *blame = member.row ? blame_names[member.row->blame] : "",
	           *file = finding ? finding->name : "";
	char *cause = finding ? duplicate(finding->title) : cause_of(member.row, member.path);
	char *name = format("%s\t%s\t%s\t%s\t%s", member.lane->name, member.kind, blame, file, cause);
	size_t *place = map_get(&groups->by_name, name);
	if (!place) {
		map_set(&groups->by_name, name, place = allocate(1, sizeof *place));
		*place = json_array_size(groups->list);
		json_array_append_new(groups->list,
		                      json_pack("{ss ss ss ss ss sb si si s[]}", "kind", member.kind,
		                                "lane", member.lane->name, "cause", cause, "blame", blame,
		                                "finding", file, "red", member.is_red, "directives", 0,
		                                "assertions", 0, "places"));
	}
	free(cause);
	free(name);
	return *place;
}

static json_t *describe_place(const char *path, const struct verdict_record *row)
{
	return json_pack("{ss sI ss ss}", "path", path, "line", (json_int_t)(row ? row->line : 0),
	                 "verdict", row ? verdict_names[verdict_of(row->kind)] : "gone", "detail",
	                 row ? row->detail : "listed directives are no longer there");
}

size_t add_to_group(struct groups *groups, struct member member, size_t most_places)
{
	size_t place = place_of_group(groups, member);
	json_t *group = json_array_get(groups->list, place), *places = json_object_get(group, "places");
	add_to(group, "directives", 1);
	add_to(group, "assertions", member.row && is_assertion(member.row));
	if (json_array_size(places) < (member.row ? most_places : 1))
		json_array_append_new(places, describe_place(member.path, member.row));
	return place;
}

json_t *by_name(const json_int_t *counts, const char *const *names, size_t count)
{
	json_t *object = json_object();
	for (size_t i = 0; i < count; i++)
		if (*names[i])
			json_object_set_new(object, names[i], json_integer(counts[i]));
	return object;
}
