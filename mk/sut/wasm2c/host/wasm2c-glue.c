/* wasm2c-glue: reads module names; writes the C that joins each one's translation to the embedder.
 */
#include "lib/base/digest.h"
#include "lib/base/map.h"
#include "lib/base/record.h"
#include "lib/wasm/host/encode.h"

#include <ctype.h>
#include <unistd.h>

static const char usage[] =
    "usage: wasm2c-glue --modules FOLDER [--list-memory64] <MODULES\n"
    "Writes MODULE.glue.c for each MODULE.h that 'wasm2c -n sut0' wrote here. Prints the C files\n"
    "to compile. Where the glue equals an earlier module's, MODULE.glue.o is a link to that one's.\n"
    "  --list-memory64  write nothing, and print the modules that have a 64-bit memory\n";

static const struct {
	const char *name;
	char letter; /* in the names of multi-value structs and their fields */
} types[] = {
    [I32] = {"u32", 'i'},
    [I64] = {"u64", 'j'},
    [F32] = {"f32", 'f'},
    [F64] = {"f64", 'd'},
    [V128] = {"v128", 'o'},
    [FUNCREF] = {"wasm_rt_funcref_t", 'r'},
    [EXTERNREF] = {"wasm_rt_externref_t", 'e'},
    [EXNREF] = {"wasm_rt_exnref_t", 'x'},
    [ANYREF] = {"wasm_rt_anyref_t", 'a'},
};

struct glue {
	FILE *out;
	const struct wasm_module *module;
	bool has_z_names;     /* as WABT gave them up to 1.0.32 */
	struct map providers; /* the first import from each module, by its name */
};

static void mangle_with_z(struct text *out, struct bytes name)
{
	text_put(out, "Z_");
	for (size_t i = 0; i < name.size; i++)
		text_printf(out,
		            (isalnum(name.data[i]) && name.data[i] != 'Z') || name.data[i] == '_' ? "%c"
		                                                                                  : "Z%02X",
		            name.data[i]);
}

static void mangle(struct text *out, struct bytes name, bool is_module)
{
	bool after_underscore = true; /* the first may not be one either */
	size_t matched = 0;           /* of "0x"; as in wasm2c, a mismatch starts no new match */
	for (size_t i = 0; i < name.size; i++) {
		uint8_t byte = name.data[i];
		bool looks_escaped = matched == 2 && isxdigit(byte) && !islower(byte);
		matched = matched < 2 && byte == (matched ? 'x' : '0') ? matched + 1 : 0;
		after_underscore = byte == '_' && !after_underscore && i + 1 < name.size;
		if (after_underscore)
			text_put(out, is_module ? "__" : "_");
		else
			text_printf(out, isalnum(byte) && !looks_escaped ? "%c" : "0x%02X", byte);
	}
}

static char *symbol_of(const struct glue *glue, struct bytes module, struct bytes name)
{
	struct text symbol = {0};
	if (glue->has_z_names) {
		mangle_with_z(&symbol, module);
		mangle_with_z(&symbol, name);
	} else {
		text_put(&symbol, "w2c_");
		mangle(&symbol, module, true);
		text_put(&symbol, "_");
		mangle(&symbol, name, false);
	}
	return symbol.data;
}

static void put_result_type(FILE *out, struct wasm_types results)
{
	fputs(results.count > 1 ? "struct wasm_multi_"
	      : results.count   ? types[results.at[0]].name
	                        : "void",
	      out);
	for (uint32_t i = 0; results.count > 1 && i < results.count; i++)
		fputc(types[results.at[i]].letter, out);
}

/* Between the slots and the variable `result`. */
static void copy_results(FILE *out, struct wasm_types results, bool to_slots)
{
	for (uint32_t i = 0; i < results.count; i++) {
		char *slot = format("SLOT(%s, %" PRIu32 ")", types[results.at[i]].name, i);
		char *field = results.count > 1
		                  ? format("result.%c%" PRIu32, types[results.at[i]].letter, i)
		                  : duplicate("result");
		fprintf(out, "\t%s = %s;\n", to_slots ? slot : field, to_slots ? field : slot);
		free(slot);
		free(field);
	}
}

static void put_caller(FILE *out, uint32_t index, const struct wasm_signature *signature,
                       const char *model)
{
	fprintf(out,
	        "static void call%" PRIu32 "(const void *function, void *self, struct slot *slots) {\n",
	        index);
	fprintf(out, "\t%s((__typeof__(&%s))function)(self",
	        signature->results.count ? "__auto_type result = " : "", model);
	for (uint32_t i = 0; i < signature->params.count; i++)
		fprintf(out, ", SLOT(%s, %" PRIu32 ")", types[signature->params.at[i]].name, i);
	fputs(");\n", out);
	copy_results(out, signature->results, true);
	fputs("}\n", out);
}

static void put_exports(const struct glue *glue)
{
	const struct wasm_module *module = glue->module;
	bool *has_caller = allocate(module->signatures.count, sizeof *has_caller);
	struct text table = {0};
	for (uint32_t i = 0; i < module->exports.count; i++) {
		const struct wasm_export *export = &module->exports.at[i];
		char *symbol = symbol_of(glue, bytes_of("sut0"), export->name);
		uint32_t signature = wasm_entity(module, export->kind, export->index)->signature;
		if (export->kind == KIND_FUNCTION && !has_caller[signature]) {
			has_caller[signature] = true;
			put_caller(glue->out, signature, &module->signatures.at[signature], symbol);
		}
		text_printf(&table,
		            export->kind == KIND_FUNCTION ? "\t{&%s, call%" PRIu32 "},\n" : "\t{&%s},\n",
		            symbol, signature);
		free(symbol);
	}
	fprintf(glue->out, "static const struct glue_export exports[] = {\n%s\t{0},\n};\n",
	        text_string(&table));
	free(table.data);
	free(has_caller);
}

static void put_forwarder(FILE *out, uint32_t import, const struct wasm_signature *signature)
{
	put_result_type(out, signature->results);
	fprintf(out, " import%" PRIu32 "(void *provider", import);
	for (uint32_t i = 0; i < signature->params.count; i++)
		fprintf(out, ", %s p%" PRIu32, types[signature->params.at[i]].name, i);
	fprintf(out, ") {\n\tstruct slot slots[%" PRIu32 "];\n",
	        signature->params.count + signature->results.count + 1);
	for (uint32_t i = 0; i < signature->params.count; i++)
		fprintf(out, "\tSLOT(%s, %" PRIu32 ") = p%" PRIu32 ";\n",
		        types[signature->params.at[i]].name, i, i);
	fprintf(out, "\tglue_call_import(importer, %" PRIu32 ", provider, slots);\n\t", import);
	if (signature->results.count) {
		put_result_type(out, signature->results);
		fputs(" result;\n", out);
		copy_results(out, signature->results, false);
		fputs("\treturn result;\n", out);
	}
	fputs("}\n", out);
}

/* An alias in assembly gives each import its symbol, without regard to how the header types it. */
static void put_import(struct glue *glue, uint32_t index, const char *symbol,
                       struct text *tag_setters)
{
	const struct wasm_import *import = &glue->module->imports.at[index];
	char *provider = escape(import->module);
	if (!map_get(&glue->providers, provider))
		map_set(&glue->providers, provider, import);

	if (import->kind == KIND_FUNCTION) {
		put_forwarder(glue->out, index, wasm_signature_of(glue->module, import->index));
	} else if (import->kind == KIND_TAG) {
		fprintf(glue->out, "void *import%" PRIu32 ";\n", index);
		text_printf(tag_setters, "\timport%" PRIu32 " = glue_find_tag(importer, %" PRIu32 ");\n",
		            index, index);
	} else {
		fprintf(glue->out,
		        "void *import%" PRIu32
		        "(void *provider) { return glue_find_import(importer, %" PRIu32 ", provider); }\n",
		        index, index);
	}
	fprintf(glue->out, "__asm__(\".globl %s\\n.set %s, import%" PRIu32 "\");\n", symbol, symbol,
	        index);
	free(provider);
}

static int by_module_name(const void *left, const void *right)
{
	struct bytes a = (*(struct wasm_import *const *)left)->module,
	             b = (*(struct wasm_import *const *)right)->module;
	int order = memcmp(a.data, b.data, a.size < b.size ? a.size : b.size);
	return order ? order : (a.size > b.size) - (a.size < b.size);
}

static void put_instantiation(const struct glue *glue, const char *tag_setters)
{
	LIST(const struct wasm_import *) firsts = {0};
	for (size_t i = 0; i < glue->providers.capacity; i++)
		if (glue->providers.entries[i].key)
			APPEND(firsts, glue->providers.entries[i].value);
	SORT(firsts, by_module_name);
	fprintf(
	    glue->out,
	    "static void instantiate(void *self, void *instance) {\n\timporter = instance;\n%s\t%s(self",
	    tag_setters,
	    glue->has_z_names ? "Z_sut0_init_module();\n\tZ_sut0_instantiate"
	                      : "wasm2c_sut0_instantiate");
	FOR_EACH (first, firsts)
		fprintf(glue->out, ", glue_provider(importer, %td)", *first - glue->module->imports.at);
	fprintf(glue->out, ");\n}\nconst struct glue glue = {sizeof(%s), instantiate, exports};\n",
	        glue->has_z_names ? "Z_sut0_instance_t" : "w2c_sut0");
	free(firsts.at);
}

/* All of the glue that follows its #include lines. */
static char *glue_for(const struct wasm_module *module, const char *header)
{
	char *code;
	size_t size;
	struct glue glue = {
	    open_memstream(&code, &size), module, strstr(header, "} Z_sut0_instance_t;"), {0}};
	fputs("#pragma clang optimize off\nstatic void *importer;\n", glue.out);

	struct text tag_setters = {0};
	struct map defined = {0};
	for (uint32_t i = 0; i < module->imports.count; i++) {
		char *symbol = symbol_of(&glue, module->imports.at[i].module, module->imports.at[i].name);
		if (map_add(&defined, symbol))
			put_import(&glue, i, symbol, &tag_setters);
		free(symbol);
	}
	put_exports(&glue);
	put_instantiation(&glue, text_string(&tag_setters));
	close_file(glue.out, "the glue");
	return code;
}

/* Of all that clang would read, but for the header's guard, which is made of the module's name. */
static struct digest digest_of_glue(const char *name, const char *header, const char *code)
{
	struct sha256_ctx context;
	sha256_init(&context);
	for (const char *guard; (guard = strcasestr(header, name)); header = guard + strlen(name))
		digest_part(&context, (struct bytes){(const uint8_t *)header, (size_t)(guard - header)});
	digest_part(&context, bytes_of(header));
	digest_part(&context, bytes_of(code));
	return digest_end(&context);
}

/* A script's modules often differ only inside their functions, and then one object serves all. */
static void write_glue(const char *name, const struct wasm_module *module, struct map *objects)
{
	char *header_path = format("%s.h", name), *path = format("%s.glue.c", name),
	     *object = format("%s.glue.o", name);
	struct text header = file_exists(header_path) ? read_file(header_path) : (struct text){0};
	char *code = glue_for(module, text_string(&header));
	FILE *out = create_file(path);
	fprintf(out, "#include \"glue.h\"\n#include \"%s\"\n%s", header_path, code);
	close_file(out, path);

	printf("%s.c\n", name);
	struct digest digest = digest_of_glue(name, text_string(&header), code);
	const char *twin = map_get(objects, digest.hex);
	if (!twin) {
		map_set(objects, digest.hex, duplicate(object));
		puts(path);
	} else if (symlink(twin, object)) {
		die_of_errno(object);
	}
	free(code);
	free(header.data);
	free(header_path);
	free(path);
	free(object);
}

static bool has_memory64(const struct wasm_module *module)
{
	for (uint32_t i = 0; i < module->entities[KIND_MEMORY].count; i++)
		if (wasm_entity(module, KIND_MEMORY, i)->is_64)
			return true;
	return false;
}

int main(int argc, char **argv)
{
	const char *folder = NULL;
	bool lists_memory64 = false;
	parse_flags(
	    argc, argv, usage,
	    (struct flag[]){{"modules", &folder, NULL}, {"list-memory64", NULL, &lists_memory64}, {0}});
	if (!folder)
		die("needs --modules; try --help");
	struct map objects = {0};
	for (struct reader in = reader_open(NULL); record_next(&in, 1);) {
		const struct wasm_module *module = load_module(folder, in.field[0], NULL);
		if (module && !lists_memory64)
			write_glue(in.field[0], module, &objects);
		else if (module && has_memory64(module))
			puts(in.field[0]);
	}
	close_file(stdout, "the list of files");
	return 0;
}
