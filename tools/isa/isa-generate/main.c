/* isa-generate: reads a manifest; writes the assembly of its tests, as tools/isa/runner.h has it.
 */
#include "isa/isa-generate/machine.h"
#include "lib/base/record.h"
#include "lib/silicon/manifest.h"

static const char usage[] =
    "usage: isa-generate --arch aarch64|x86_64 MANIFEST\n"
    "Prints the code and tables of the manifest's tests, for linking into a corpus runner.\n";

static const struct machine *machine;
static struct manifest manifest;
static const struct test *test; /* the one being written */

#define REJECT(...) die_at(manifest.path, test->line, __VA_ARGS__)

/* A table whose rows many tests share. */
struct table {
	struct text rows;
	struct map indices;
};

static struct table form_table, input_table;
static struct text code, output_lists, names, trial_table, ids;

/* True if the key is new, and so needs a row. */
static bool find_row(struct table *table, const char *key, size_t *index)
{
	const size_t *known = map_get(&table->indices, key);
	*index = known ? *known : table->indices.count;
	if (!known)
		map_set(&table->indices, key, memcpy(allocate(1, sizeof *index), index, sizeof *index));
	return !known;
}

static void put_quoted(struct text *out, const char *text)
{
	text_put(out, "\"");
	for (const uint8_t *at = (const uint8_t *)text; *at; at++)
		if (*at == '"' || *at == '\\' || *at < ' ' || *at > '~')
			text_printf(out, "\\%03o", *at);
		else
			text_add_byte(out, *at);
	text_put(out, "\"");
}

/* Writes a pointer to the name, then the field. */
static void put_named_field(struct text *out, const char *name, struct field field)
{
	text_printf(out, "\t.quad .Lname%zu\n\t.long %" PRIu32 ", %" PRIu32 "\n", names.size,
	            field.first_bit, field.bits);
	text_printf(&names, ".Lname%zu: .asciz \"%s\"\n", names.size, name);
}

static struct field find_register(const char *name)
{
	for (const struct named_field *known = machine->registers; known->name; known++)
		if (same(known->name, name))
			return known->field;
	REJECT("'%s' names the register '%s', which %s runners lack", test->id, name, machine->name);
}

static size_t add_input(const char *name, const char *value)
{
	size_t index;
	char *key = format("%s=%s", name, value);
	bool is_new = find_row(&input_table, key, &index);
	free(key);
	if (!is_new)
		return index;

	static const char hex[] = "0123456789abcdef";
	const char *digits = after(value, "0x");
	if (!digits || !*digits || digits[strspn(digits, "0123456789abcdefABCDEF")])
		REJECT("'%s' sets %s to '%s', which is not hexadecimal", test->id, name, value);
	digits += strspn(digits, "0");
	struct input input = {.field = find_register(name)};
	size_t size = strlen(digits);
	if (4 * size > input.field.bits + 3 || (input.field.bits == 1 && *digits > '1'))
		REJECT("'%s' sets %s to %s, which does not fit", test->id, name, value);
	for (size_t i = 0; i < size; i++) {
		uint64_t digit = (uint64_t)(strchr(hex, digits[size - 1 - i] | 0x20) - hex);
		input.value[i / 16] |= digit << 4 * (i % 16);
	}
	text_printf(&input_table.rows, "\t.long %" PRIu32 ", %" PRIu32 "\n\t.quad ",
	            input.field.first_bit, input.field.bits);
	for (size_t i = 0; i < COUNT(input.value); i++)
		text_printf(&input_table.rows, "%#" PRIx64 "%s", input.value[i],
		            i + 1 < COUNT(input.value) ? ", " : "\n");
	return index;
}

static bool is_undefined(const char *name)
{
	char *list = format(" %s ", string_at(test->entry, "undefined")), *word = format(" %s ", name);
	bool is_listed = strstr(list, word);
	free(list);
	free(word);
	return is_listed;
}

static void add_outputs(const char *list, size_t *count)
{
	char *copy = duplicate(list);
	for (char *rest = copy, *name; (name = next_word(&rest, ' '));) {
		if (same(name, "flags")) {
			add_outputs(machine->flags, count);
		} else if (!is_undefined(name)) {
			char *label = format("%s%s=", (*count)++ ? " " : "", name);
			put_named_field(&output_lists, label, find_register(name));
			free(label);
		}
	}
	free(copy);
}

static void check_undefined(void)
{
	char *copy = duplicate(string_at(test->entry, "undefined"));
	for (char *rest = copy, *name; (name = next_word(&rest, ' '));)
		find_register(name);
	free(copy);
}

static void write_outputs(size_t form)
{
	const char *kind = string_at(test->entry, "output_kind");
	size_t count = 0;
	text_printf(&output_lists, ".Loutputs%zu:\n", form);
	if (same(kind, "reg_only") || same(kind, "reg_with_flags")) {
		put_named_field(&output_lists, "", find_register(machine->result));
		count++;
	}
	if (same(kind, "flags_only") || same(kind, "reg_with_flags"))
		add_outputs("flags", &count);
	add_outputs(string_at(test->entry, "outputs"), &count);
	if (!count)
		REJECT("'%s' has no outputs", test->id);
	text_put(&output_lists, "\t.quad 0, 0\n");
}

static void write_feature(const char *name)
{
	if (!*name) {
		text_put(&form_table.rows, "\t.quad 0, 0, 0\n");
		return;
	}
	const struct feature *feature = machine->features;
	while (feature->name && !same(feature->name, name))
		feature++;
	if (!feature->name)
		REJECT("'%s' needs the feature '%s', which is not known", test->id, name);
	put_named_field(&form_table.rows, name, feature->field);
	text_printf(&form_table.rows, "\t.quad %" PRIu64 "\n", feature->least);
}

static void write_code(size_t form, const char *instructions)
{
	if (!*instructions)
		REJECT("'%s' has no asm, so no runner can be generated for it", test->id);
	/* The line marker makes the assembler's errors point into the manifest. */
	text_printf(&code, "# %zu ", test->line);
	put_quoted(&code, manifest.path);
	text_printf(&code, "\n.Lcode%zu: ", form);
	char *copy = duplicate(instructions);
	for (char *rest = copy, *instruction; (instruction = next_word(&rest, ';'));) {
		machine->write_instruction(&code, instruction);
		text_put(&code, "; ");
	}
	text_put(&code, "\n\tret\n");
	free(copy);
}

static size_t add_form(void)
{
	static const char *const parts[] = {"asm", "needs", "output_kind", "outputs", "undefined"};
	struct text key = {0};
	for (size_t i = 0; i < COUNT(parts); i++) {
		const json_t *part = json_object_get(test->entry, parts[i]);
		if (part && !json_is_string(part))
			REJECT("the %s of '%s' must be a string", parts[i], test->id);
		text_printf(&key, "%s\n", string_at(test->entry, parts[i]));
	}
	size_t form;
	if (find_row(&form_table, key.data, &form)) {
		write_code(form, string_at(test->entry, "asm"));
		check_undefined();
		write_outputs(form);
		text_printf(&form_table.rows, "\t.quad .Lcode%zu, .Loutputs%zu\n", form, form);
		write_feature(string_at(test->entry, "needs"));
	}
	free(key.data);
	return form;
}

static void write_trial(void)
{
	text_printf(&trial_table, "\t.long %zu", add_form());
	size_t count = 0;
	const char *name;
	json_t *value;
	json_object_foreach (json_object_get(test->entry, "inputs"), name, value) {
		if (same(name, "shift")) /* ARMShift's note of an immediate */
			continue;
		if (++count > MAX_INPUTS)
			REJECT("'%s' has more than %d inputs", test->id, MAX_INPUTS);
		if (!json_is_string(value))
			REJECT("'%s' must give %s as a string, such as \"0x1\"", test->id, name);
		text_printf(&trial_table, ", %zu", add_input(name, json_string_value(value)) + 1);
	}
	for (; count < MAX_INPUTS; count++)
		text_put(&trial_table, ", 0");
	text_put(&trial_table, "\n");
	text_put(&ids, "\t.asciz ");
	put_quoted(&ids, test->id);
	text_put(&ids, "\n");
}

static void print_assembly(void)
{
	printf("\t.section .rodata\n\t.globl forms, inputs, trials, trial_count, trial_ids\n");
	printf("\t.balign 8\nforms:\n%s%s", form_table.rows.data, output_lists.data);
	printf("inputs:\n\t.zero %zu\n%s", sizeof(struct input), text_string(&input_table.rows));
	printf("trials:\n%strial_count:\n\t.long %zu\n", trial_table.data, manifest.tests.count);
	printf("trial_ids:\n%s%s", ids.data, names.data);
	printf("\t.text\n\t%s\n%s", machine->preamble, code.data);
	close_file(stdout, "the assembly");
}

int main(int argc, char **argv)
{
	const char *arch = "";
	char **operands = parse_flags(argc, argv, usage, (struct flag[]){{"arch", &arch, NULL}, {0}});
	machine = same(arch, aarch64.name) ? &aarch64 : same(arch, x86_64.name) ? &x86_64 : NULL;
	if (!machine || !operands[0])
		die("needs an architecture and a manifest; try --help");
	manifest = manifest_read(operands[0]);
	require_control(&manifest);
	if (!same(string_at(manifest.root, "arch"), arch))
		die_at(manifest.path, 1, "its arch is '%s', not %s", string_at(manifest.root, "arch"),
		       arch);
	FOR_EACH (each, manifest.tests) {
		test = each;
		write_trial();
	}
	print_assembly();
	return 0;
}
