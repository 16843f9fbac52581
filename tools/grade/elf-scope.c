/*
 * elf-scope: reads a plan and a compiler's objects; writes a copy of them for each instance, whose
 * symbols cannot clash with another's. That lets one link serve a whole script.
 */
#include "lib/base/elf.h"
#include "lib/base/record.h"
#include "lib/record/plan.h"
#include "lib/record/runner-protocol.h"

static const char usage[] =
    "usage: elf-scope --compiled FILE --objects FOLDER --to FOLDER RUNNER [ARCHIVE...] <PLAN\n"
    "Copies MODULE.o, and MODULE.glue.o if there is one, to NUMBER.o and NUMBER.glue.o for each\n"
    "instance of an accepted module. 'NUMBER.' goes before each symbol, but for undefined ones that\n"
    "the runner or an archive has. Each section of data is loaded, and gets a symbol of its name.\n"
    "One that is written gets room for the runner's fences too, and a symbol 'NUMBER..fencedN'.\n"
    "NUMBER.ld lists the copies for the linker, and places each symbol that stays undefined in the\n"
    "unmapped range at 'missing_symbols'. A module with a MODULE.map is linked already.\n"
    "Prints the compiled records, and one more for each object that cannot be used.\n";

enum { MISSING_SYMBOL_SPACING = 4 };

struct scoper {
	const char *from, *to;
	GElf_Ehdr runner;
	struct map provided;
	uint32_t missing_count;
	uint32_t fenced_count; /* of the instance in hand */
};

static void note_provided(struct scoper *scoper, const char *path)
{
	struct elf elf;
	const char *fault = elf_open(&elf, path, ELF_C_READ);
	size_t count = 0;
	const Elf_Arsym *index = elf_getarsym(elf.file, &count);
	if (fault && !index)
		die("%s: %s", path, fault);
	for (size_t i = 0; i + 1 < count; i++)
		map_add(&scoper->provided, index[i].as_name);
	for (size_t i = 0; i < elf.symbol_count; i++) {
		GElf_Sym symbol;
		const char *name = elf_symbol(&elf, i, &symbol);
		if (GELF_ST_BIND(symbol.st_info) != STB_LOCAL)
			map_add(&scoper->provided, name);
	}
	if (!index)
		scoper->runner = elf.header;
	elf_close(&elf);
}

static const char *why_unfit(const struct scoper *scoper, const struct elf *object)
{
	if (object->header.e_machine != scoper->runner.e_machine ||
	    object->header.e_ident[EI_CLASS] != scoper->runner.e_ident[EI_CLASS])
		return "it is for another machine";
	if (object->header.e_type != ET_REL)
		return "it is not relocatable";
	if (!object->symbols || !elf_strptr(object->file, object->names_section, 0))
		return "it has no symbols";
	return elf_update(object->file, ELF_C_NULL) < 0 ? "it is damaged" : NULL;
}

static uint32_t add_name(struct text *names, uint32_t number, const char *name)
{
	size_t offset = names->size;
	text_printf(names, "%" PRIu32 ".%s%c", number, name, '\0');
	return (uint32_t)offset;
}

static void rename_symbols(struct scoper *scoper, struct elf *object, uint32_t number,
                           struct text *names, struct text *script)
{
	for (size_t i = 0; i < object->symbol_count; i++) {
		GElf_Sym symbol;
		const char *name = elf_symbol(object, i, &symbol);
		if (!*name || (symbol.st_shndx == SHN_UNDEF && map_get(&scoper->provided, name)))
			continue;
		symbol.st_name = add_name(names, number, name);
		gelf_update_sym(object->symbols, (int)i, &symbol);
		if (symbol.st_shndx == SHN_UNDEF && !strchr(name, '"'))
			text_printf(script, "PROVIDE(\"%" PRIu32 ".%s\" = missing_symbols + %" PRIu32 ");\n",
			            number, name, scoper->missing_count++ * MISSING_SYMBOL_SPACING);
	}
}

/* The tables of an object that is being rewritten. */
struct tables {
	uint32_t number; /* of its instance */
	struct text names, symbols;
};

static void name_section(struct elf *object, struct tables *tables, Elf_Scn *section,
                         const char *name, uint64_t size)
{
	GElf_Sym symbol = {.st_name = add_name(&tables->names, tables->number, name),
	                   .st_info = GELF_ST_INFO(STB_WEAK, STT_OBJECT),
	                   .st_shndx = (uint16_t)elf_ndxscn(section),
	                   .st_size = size};
	text_add(&tables->symbols, &symbol, gelf_fsize(object->file, ELF_T_SYM, 1, EV_CURRENT));
	object->symbols->d_buf = tables->symbols.data;
	object->symbols->d_size = tables->symbols.size;
	gelf_update_sym(object->symbols, (int)object->symbol_count++, &symbol);
}

/* These are the sections that image.ld lays end to end in writable memory. */
static bool holds_variables(const char *section)
{
	static const char *const stems[] = {".data", ".sdata", ".bss", ".sbss"};
	for (size_t i = 0; i < COUNT(stems); i++) {
		const char *rest = after(section, stems[i]);
		if (rest && (!*rest || *rest == '.'))
			return true;
	}
	return false;
}

static void add_room_for_fences(Elf_Scn *section)
{
	static uint8_t zeros[2 * FENCE_SIZE];
	Elf_Data *room = elf_getdata(section, NULL) ? elf_newdata(section) : NULL;
	if (!room)
		die("cannot enlarge a section: %s", elf_errmsg(-1));
	room->d_buf = zeros;
	room->d_size = sizeof zeros;
	room->d_align = 1;
}

static void mark_sections(struct scoper *scoper, struct elf *object, struct tables *tables)
{
	for (Elf_Scn *section = NULL; (section = elf_nextscn(object->file, section));) {
		GElf_Shdr header;
		gelf_getshdr(section, &header);
		const char *name = elf_strptr(object->file, object->header.e_shstrndx, header.sh_name);
		if (!name || header.sh_flags & (SHF_EXECINSTR | SHF_MERGE) || !header.sh_size)
			continue;
		/* Some compilers leave data for the embedder in a section that no symbol marks. */
		if (header.sh_type == SHT_PROGBITS && !after(name, ".debug")) {
			header.sh_flags |= SHF_ALLOC;
			gelf_update_shdr(section, &header);
			name_section(object, tables, section, name, header.sh_size);
		}
		if (header.sh_flags & SHF_ALLOC && holds_variables(name)) {
			char *fenced = format(FENCED_SYMBOL "%" PRIu32, scoper->fenced_count++);
			name_section(object, tables, section, fenced, header.sh_size);
			add_room_for_fences(section);
			free(fenced);
		}
	}
}

static void rewrite(struct scoper *scoper, struct elf *object, uint32_t number, struct text *script)
{
	Elf_Data *table = elf_getdata(elf_getscn(object->file, object->names_section), NULL);
	struct tables tables = {.number = number};
	text_add(&tables.names, table->d_buf, table->d_size);
	rename_symbols(scoper, object, number, &tables.names, script);
	text_add(&tables.symbols, object->symbols->d_buf, object->symbols->d_size);
	mark_sections(scoper, object, &tables);
	table->d_buf = tables.names.data;
	table->d_size = tables.names.size;
	elf_flagelf(object->file, ELF_C_SET, ELF_F_DIRTY);
	if (elf_update(object->file, ELF_C_WRITE) < 0)
		die("cannot write an object: %s", elf_errmsg(-1));
	free(tables.names.data);
	free(tables.symbols.data);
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
		if (!fault && !(fault = why_unfit(scoper, &object))) {
			text_printf(script, "INPUT(\"%" PRIu32 "%s\")\n", step->number, suffix);
			rewrite(scoper, &object, step->number, script);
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
	scoper->fenced_count = 0;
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

static bool needs_linking(const struct scoper *scoper, const struct plan *plan,
                          const struct step *step)
{
	if (step->action != ACTION_INSTANTIATE)
		return false;
	const struct compiled *module = plan_compiled(plan, step->module, WASM_NONE);
	char *map = format("%s/%s.map", scoper->from, step->module);
	bool is_linked = file_exists(map);
	free(map);
	return module && module->outcome == OUTCOME_ACCEPTED && !is_linked;
}

int main(int argc, char **argv)
{
	struct scoper scoper = {0};
	const char *compiled = NULL;
	char **providers = parse_flags(argc, argv, usage,
	                               (struct flag[]){{"compiled", &compiled, NULL},
	                                               {"objects", &scoper.from, NULL},
	                                               {"to", &scoper.to, NULL},
	                                               {0}});
	if (!compiled || !scoper.from || !scoper.to || !providers[0])
		die("needs all three options and a runner; try --help");
	while (*providers)
		note_provided(&scoper, *providers++);

	struct plan plan = {0};
	plan_read(&plan, NULL);
	plan_read_compiled(&plan, compiled);
	struct text records = read_file(compiled);
	fputs(text_string(&records), stdout);
	free(records.data);
	FOR_EACH (step, plan.steps)
		if (needs_linking(&scoper, &plan, step))
			scope_instance(&scoper, step);
	close_file(stdout, "records");
	return 0;
}
