/*
 * elf-scope: reads a plan and a compiler's objects; writes a copy of them for each instance, whose
 * symbols cannot clash with another's. That lets one link serve a whole script.
 */
#include "lib/elf.h"
#include "lib/plan.h"
#include "lib/record.h"

static const char usage[] =
    "usage: elf-scope --compiled FILE --objects FOLDER --runtime FILE --like ELF --to FOLDER <PLAN\n"
    "Copies MODULE.o, and MODULE.glue.o if there is one, to NUMBER.o and NUMBER.glue.o for each\n"
    "instance of an accepted module, putting 'NUMBER.' before each symbol that the runtime lacks.\n"
    "NUMBER.ld lists them for the linker, and places each symbol that stays undefined in the\n"
    "unmapped range at 'missing_symbols'. Prints a record like compile-each's for a bad object.\n"
    "  --compiled FILE  what compile-each printed\n"
    "  --runtime FILE   the symbols that the link will provide, one to a line\n"
    "  --like ELF       a file for the machine that the objects must be for\n";

enum { MISSING_SYMBOL_SPACING = 4 };

struct scoper {
	const char *from, *to;
	GElf_Ehdr like;
	struct map runtime;
	uint32_t missing_count;
};

static const char *why_unfit(const struct scoper *scoper, const struct elf *object)
{
	if (object->header.e_machine != scoper->like.e_machine ||
	    object->header.e_ident[EI_CLASS] != scoper->like.e_ident[EI_CLASS])
		return "it is for another machine";
	if (object->header.e_type != ET_REL)
		return "it is not relocatable";
	return object->symbols && elf_strptr(object->file, object->names_section, 0)
	           ? NULL
	           : "it has no symbols";
}

static void rename_symbols(struct scoper *scoper, struct elf *object, uint32_t number,
                           struct text *script)
{
	Elf_Scn *section = elf_getscn(object->file, object->names_section);
	Elf_Data *old_names = elf_getdata(section, NULL);
	struct text names = {0};
	text_add(&names, old_names->d_buf, old_names->d_size);
	for (size_t i = 0; i < object->symbol_count; i++) {
		GElf_Sym symbol;
		const char *name = elf_symbol(object, i, &symbol);
		if (!*name || (symbol.st_shndx == SHN_UNDEF && map_get(&scoper->runtime, name)))
			continue;
		symbol.st_name = (uint32_t)names.size;
		text_printf(&names, "%" PRIu32 ".%s%c", number, name, '\0');
		gelf_update_sym(object->symbols, (int)i, &symbol);
		if (symbol.st_shndx == SHN_UNDEF && !strchr(name, '"'))
			text_printf(script, "PROVIDE(\"%" PRIu32 ".%s\" = missing_symbols + %" PRIu32 ");\n",
			            number, name, scoper->missing_count++ * MISSING_SYMBOL_SPACING);
	}
	old_names->d_buf = names.data;
	old_names->d_size = names.size;
	elf_flagelf(object->file, ELF_C_SET, ELF_F_DIRTY);
	if (elf_update(object->file, ELF_C_WRITE) < 0)
		die("cannot write an object: %s", elf_errmsg(-1));
	free(names.data);
}

static const char *scope_object(struct scoper *scoper, const struct step *step, const char *suffix,
                                struct text *script)
{
	char *from = format("%s/%s%s", scoper->from, step->module, suffix);
	char *to = format("%s/%" PRIu32 "%s", scoper->to, step->number, suffix);
	const char *fault = same(suffix, ".o") ? "there is none" : NULL;
	if (file_exists(from)) {
		struct text content = read_file(from);
		write_file(to, text_bytes(&content));
		free(content.data);
		struct elf object;
		fault = elf_open(&object, to, ELF_C_RDWR);
		if (!fault && !(fault = why_unfit(scoper, &object)) &&
		    elf_update(object.file, ELF_C_NULL) < 0)
			fault = "it is damaged";
		if (!fault) {
			text_printf(script, "INPUT(\"%" PRIu32 "%s\")\n", step->number, suffix);
			rename_symbols(scoper, &object, step->number, script);
		}
		elf_close(&object);
	}
	free(from);
	free(to);
	return fault;
}

static void scope_instance(struct scoper *scoper, const struct step *step)
{
	struct text script = {0};
	text_printf(&script, "/* %s */\n", step->module);
	const char *fault = scope_object(scoper, step, ".o", &script);
	if (fault || (fault = scope_object(scoper, step, ".glue.o", &script))) {
		printf("%s\t-\tcompiler-crash\tit reported success, but its object is unusable: %s\n",
		       step->module, fault);
	} else {
		char *path = format("%s/%" PRIu32 ".ld", scoper->to, step->number);
		write_file(path, text_bytes(&script));
		free(path);
	}
	free(script.data);
}

int main(int argc, char **argv)
{
	struct scoper scoper = {0};
	const char *compiled = NULL, *runtime = NULL, *like = NULL;
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"compiled", &compiled, NULL},
	                            {"objects", &scoper.from, NULL},
	                            {"runtime", &runtime, NULL},
	                            {"like", &like, NULL},
	                            {"to", &scoper.to, NULL},
	                            {0}});
	if (!compiled || !scoper.from || !runtime || !like || !scoper.to)
		die("needs all five options; try --help");

	struct elf model;
	const char *fault = elf_open(&model, like, ELF_C_READ);
	if (fault)
		die("%s: %s", like, fault);
	scoper.like = model.header;
	for (struct reader in = reader_open(runtime); record_next(&in, 1);)
		map_add(&scoper.runtime, in.field[0]);

	struct plan plan = {0};
	plan_read(&plan, NULL);
	plan_read_compiled(&plan, compiled);
	FOR_EACH (step, plan.steps) {
		const struct compiled *module = step->action == ACTION_INSTANTIATE
		                                    ? plan_compiled(&plan, step->module, WASM_NONE)
		                                    : NULL;
		if (module && module->outcome == OUTCOME_ACCEPTED)
			scope_instance(&scoper, step);
	}
	close_file(stdout, "records");
	return 0;
}
