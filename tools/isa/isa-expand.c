/* isa-expand: reads instruction forms and sets of operands; writes a manifest of every case. */
#include "lib/base/record.h"
#include "lib/silicon/manifest.h"

static const char usage[] =
    "usage: isa-expand --arch ARCH FORMS...\n"
    "Prints a " MANIFEST_SCHEMA " with each form over each combination of operands. Reads:\n"
    "  version NUMBER\n"
    "  set NAME OPERANDS...  adds to a set; OPERANDS is 0xHEX, a set, or SET:N for N lanes of it\n"
    "  cases CLASS [needs FEATURE] [in REGISTER=OPERANDS...] out REGISTER... [undefined ...]\n"
    "  <tab>FORM             <a|b> gives each choice, and % repeats the last one made\n"
    "The first case of the class negative-control is the control.\n";

typedef LIST(const char *) operand_list;

struct axis {
	const char *name;
	operand_list operands;
};

static struct reader in;
static struct map sets, cases_by_form;
static json_t *shared_members; /* of the tests under the current `cases` line */
static LIST(struct axis) axes;
static size_t printed;
static bool has_control;

#define REJECT(...) die_at(in.name, in.line, __VA_ARGS__)

static char *next_token(char **rest)
{
	if (*rest)
		*rest += strspn(*rest, " ");
	return next_word(rest, ' ');
}

/* Lane 0 holds the given member of the set, and the lanes above it those that follow. */
static const char *pack_lanes(const operand_list *set, size_t first, uint64_t lanes)
{
	struct text packed = {0};
	text_put(&packed, "0x");
	while (lanes--) {
		const char *lane = set->at[(first + lanes) % set->count];
		if (strlen(lane) != strlen(set->at[0]))
			REJECT("%s and %s differ in width, so they cannot be lanes", lane, set->at[0]);
		text_put(&packed, lane + 2);
	}
	return packed.data;
}

static void add_operands(operand_list *list, char *word)
{
	if (after(word, "0x")) {
		APPEND(*list, duplicate(word));
		return;
	}
	const char *name = strsep(&word, ":");
	const operand_list *set = map_get(&sets, name);
	uint64_t lanes = 1;
	if (!set || !set->count || set == list)
		REJECT("there is no earlier set '%s'", name);
	if (word && (!parse_number(word, &lanes) || lanes < 1 || lanes > 32))
		REJECT("'%s' is not a number of lanes", word);
	for (size_t i = 0; i < set->count; i++)
		APPEND(*list, word ? pack_lanes(set, i, lanes) : set->at[i]);
}

static void read_set(char *rest)
{
	const char *name = next_token(&rest);
	if (!name)
		REJECT("a set needs a name");
	if (!map_get(&sets, name))
		map_set(&sets, name, allocate(1, sizeof(operand_list)));
	for (char *word; (word = next_token(&rest));)
		add_operands(map_get(&sets, name), word);
}

static void add_axis(char *word)
{
	struct axis axis = {.name = duplicate(strsep(&word, "="))};
	if (!word)
		REJECT("want REGISTER=OPERANDS, not '%s'", axis.name);
	add_operands(&axis.operands, word);
	APPEND(axes, axis);
}

static void read_cases(char *rest)
{
	static const char *const keywords[] = {"cases", "needs", "in", "out", "undefined"};
	static const char *const members[] = {"class", "needs", NULL, "outputs", "undefined"};
	json_decref(shared_members);
	shared_members = json_object();
	axes.count = 0;
	const char *member = members[0];
	for (char *word; (word = next_token(&rest));) {
		int keyword = find_name(word, keywords, COUNT(keywords));
		const char *before = member ? string_at(shared_members, member) : "";
		if (keyword >= 0)
			member = members[keyword];
		else if (!member)
			add_axis(word);
		else if (json_object_set_new(shared_members, member,
		                             json_sprintf("%s%s%s", before, *before ? " " : "", word)))
			REJECT("this is not UTF-8");
	}
	if (!*string_at(shared_members, "class") || !*string_at(shared_members, "outputs"))
		REJECT("cases need a class and outputs");
}

static void print_case(const char *form, json_t *inputs)
{
	size_t *count = map_get(&cases_by_form, form);
	if (!count)
		map_set(&cases_by_form, form, count = allocate(1, sizeof *count));
	json_t *test = json_pack("{so ss sO}", "id", json_sprintf("%s%c%zu", form, CASE_MARK, ++*count),
	                         "asm", form, "inputs", inputs);
	if (!test)
		REJECT("this is not UTF-8");
	json_object_update(test, shared_members);
	if (!has_control && same(string_at(test, "class"), "negative-control")) {
		json_object_set_new(test, "seed_mismatch", json_true());
		has_control = true;
	}
	char *line = json_dumps(test, JSON_COMPACT);
	printf("%s\n%s", printed++ ? "," : "", line);
	free(line);
	json_decref(test);
}

static void vary_operands(const char *form, json_t *inputs, size_t axis)
{
	if (axis == axes.count) {
		print_case(form, inputs);
		return;
	}
	FOR_EACH (operand, axes.at[axis].operands) {
		if (json_object_set_new(inputs, axes.at[axis].name, json_string(*operand)))
			REJECT("an operand is not UTF-8");
		vary_operands(form, inputs, axis + 1);
	}
}

static void vary_form(const char *done, const char *pattern, const char *last_choice)
{
	struct text form = {0};
	text_put(&form, done);
	for (; *pattern && *pattern != '<'; pattern++)
		if (*pattern == '%')
			text_put(&form, last_choice);
		else
			text_add(&form, pattern, 1);

	if (*pattern) {
		char *copy = duplicate(pattern + 1), *rest = copy, *choices = strsep(&rest, ">");
		if (!rest)
			REJECT("a '<' is not closed");
		for (char *choice; (choice = strsep(&choices, "|"));) {
			char *longer = format("%s%s", form.data, choice);
			vary_form(longer, rest, choice);
			free(longer);
		}
		free(copy);
	} else {
		json_t *inputs = json_object();
		vary_operands(form.data, inputs, 0);
		json_decref(inputs);
	}
	free(form.data);
}

static void read_line(uint64_t *version)
{
	bool is_form = !*in.field[0];
	char *rest = in.field[is_form];
	rest += strspn(rest, " ");
	if (*rest == '#' || (!*rest && in.count <= 2))
		return;
	if (in.count > 1u + is_form)
		REJECT("a tab may only start a form");
	if (is_form) {
		if (!shared_members)
			REJECT("a form must follow a 'cases' line");
		vary_form("", rest, "");
		return;
	}
	const char *keyword = next_token(&rest);
	if (same(keyword, "set"))
		read_set(rest);
	else if (same(keyword, "cases"))
		read_cases(rest);
	else if (!same(keyword, "version") || !rest || !parse_number(rest, version))
		REJECT("want 'version NUMBER', 'set', 'cases', or a tab and a form");
}

int main(int argc, char **argv)
{
	const char *arch = NULL;
	char **paths = parse_flags(argc, argv, usage, (struct flag[]){{"arch", &arch, NULL}, {0}});
	if (!arch || !*paths)
		die("needs an architecture and a file of forms; try --help");
	uint64_t version = 0;
	printf("{\"schema\":\"" MANIFEST_SCHEMA "\",\"arch\":\"%s\",\"tests\":[", arch);
	for (; *paths; paths++)
		for (in = reader_open(*paths); record_next(&in, 1);)
			read_line(&version);
	if (!version || !has_control)
		REJECT("the forms need a version, and cases of the class negative-control");
	printf("\n],\"version\":%" PRIu64 "}\n", version);
	close_file(stdout, "the manifest");
	return 0;
}
