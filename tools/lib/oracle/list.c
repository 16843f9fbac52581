#include "lib/oracle/list.h"

#include "lib/base/record.h"

enum { ROLE, NAME, ENGINE, KIND, SECOND_WAY, FEATURES, COMMAND };
enum role { NAMED, CONFIRMING, SPARE };
static const char *const role_names[] = {"named", "second-way", "spare"};
static const char *const oracle_kind_names[] = {"interpreter", "compiler", "users"};

static bool has_word(const char *words, const char *word)
{
	char *copy = duplicate(words), *rest = copy, *each;
	while ((each = next_word(&rest, ' ')) && !same(each, word))
		continue;
	bool has = each;
	free(copy);
	return has;
}

/* The features of a spare are those that it lacks. For the others, they are a file of verdicts. */
static struct oracle read_oracle(const struct reader *in, enum role role)
{
	return (struct oracle){
	    .name = duplicate(in->field[NAME]),
	    .engine = duplicate(in->field[ENGINE]),
	    .kind = (enum oracle_kind)RECORD_CHOICE(in, KIND, oracle_kind_names),
	    .command = duplicate(in->field[COMMAND]),
	    .features = role == SPARE
	                    ? (struct features){EVERY_FEATURE & ~features_named(in->field[FEATURES]), 0}
	                    : features_read(in->field[FEATURES]),
	    .second_way_name = duplicate(in->field[SECOND_WAY]),
	};
}

struct oracle_list oracle_list_read(const char *path, const char *graded_engines)
{
	struct oracle_list list = {0};
	LIST(struct oracle) last = {0};
	bool has_several_graded = strchr(graded_engines, ' ');
	for (struct reader in = reader_open(path); record_next(&in, KIND + 1);) {
		enum role role = (enum role)RECORD_CHOICE(&in, ROLE, role_names);
		bool is_graded = has_word(graded_engines, in.field[ENGINE]);
		if (role == NAMED)
			text_printf(&list.setting, "%s%s", list.setting.size ? " " : "", in.field[NAME]);
		if (is_graded && !has_several_graded)
			continue;
		struct oracle oracle = read_oracle(&in, role);
		if (role == SPARE)
			APPEND(list.spares, oracle);
		else if (role == CONFIRMING)
			APPEND(list.second_ways, oracle);
		else if (is_graded)
			APPEND(last, oracle);
		else
			APPEND(list.named, oracle);
	}
	FOR_EACH (oracle, last)
		APPEND(list.named, *oracle);
	free(last.at);
	if (!list.named.count)
		die("%s has no oracle but the engine under test", path);
	return list;
}

const struct oracle *next_oracle(const struct oracle_list *list, const struct oracle *previous,
                                 uint32_t features)
{
	FOR_EACH (oracle, list->named)
		if ((!previous || oracle > previous) && oracle_knows(oracle, features))
			return oracle;
	return NULL;
}

const struct oracle *confirming_oracle(const struct oracle_list *list, const struct oracle *first,
                                       uint32_t features, size_t n)
{
	FOR_EACH (oracle, list->named)
		if (!same(oracle->engine, first->engine) && oracle_knows(oracle, features) && !n--)
			return oracle;
	FOR_EACH (oracle, list->second_ways)
		if (same(oracle->name, first->second_way_name) && oracle_knows(oracle, features) && !n--)
			return oracle;
	return NULL;
}

static const struct oracle *spare_for(const struct oracle_list *list, uint32_t features)
{
	FOR_EACH (spare, list->spares) {
		bool is_named = false;
		FOR_EACH (oracle, list->named)
			is_named |= same(oracle->engine, spare->engine);
		if (!is_named && oracle_knows(spare, features))
			return spare;
	}
	return NULL;
}

const char *oracle_remedy(const struct oracle_list *list, uint32_t features)
{
	bool lacks_assembler = features & list->named.at[0].features.untested, has_compiler = false;
	FOR_EACH (oracle, list->named)
		has_compiler |= oracle->kind != ORACLE_INTERPRETER;
	/* A compiler that is named may well pass the test, once that can be assembled. */
	const struct oracle *spare = lacks_assembler && has_compiler ? NULL : spare_for(list, features);
	struct text remedy = {0};
	if (spare)
		text_printf(&remedy, "ORACLE=\"%s %s\"", list->setting.data, spare->name);
	if (lacks_assembler)
		text_printf(&remedy, "%sWASM_TOOLS=wasm-tools", spare ? " " : "");
	return text_string(&remedy);
}
