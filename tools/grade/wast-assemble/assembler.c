#include "grade/wast-assemble/assembler.h"

#include "lib/base/digest.h"
#include "lib/script/lexer.h"
#include "lib/wasm/wasm.h"

#include <unistd.h>

/*
 * One bad module spoils a batch, which is then divided. Bad modules come in runs, so halving would
 * waste most of its tries.
 */
enum { SMALLEST_BATCH = 3, PARTS = 8 };

static struct tool_result run(const struct workshop *workshop, char **program, const char *flags,
                              char *source, char *output)
{
	LIST(char *) command = {0};
	for (char **word = program; *word; word++)
		APPEND(command, *word);
	char *words = duplicate(flags);
	for (char *word = strtok(words, " \n"); word; word = strtok(NULL, " \n"))
		APPEND(command, word);
	APPEND(command, source);
	APPEND(command, "-o");
	APPEND(command, output);
	APPEND(command, NULL);
	struct tool_result result = run_tool(command.at, workshop->seconds);
	free(command.at);
	free(words);
	return result;
}

static struct tool_result run_on_script(const struct workshop *workshop,
                                        const struct assembler *assembler, char *script,
                                        const char *stem)
{
	char *json = format("%s/%s.json", workshop->folder, stem);
	struct tool_result result =
	    run(workshop, assembler->for_script, assembler->flags, script, json);
	unlink(json);
	free(json);
	return result;
}

static char *output_path(const struct workshop *workshop, const char *stem, size_t position)
{
	return format("%s/%s.%zu.wasm", workshop->folder, stem, position);
}

/* Some assemblers add a name section, of a version that a compiler may refuse the module for. */
static struct text without_names(struct bytes binary)
{
	struct cursor in = cursor_over(binary);
	struct bytes header = cursor_take(&in, 8);
	struct text kept = {0};
	text_add(&kept, header.data, header.size);
	while (in.at != in.end) {
		const uint8_t *start = in.at;
		uint8_t section = cursor_byte(&in);
		struct cursor content = cursor_over(cursor_sized(&in));
		if (section != SECTION_CUSTOM || !bytes_are(cursor_sized(&content), "name"))
			text_add(&kept, start, (size_t)(in.at - start));
	}
	return kept;
}

static char *name_by_content(const char *folder, const char *path)
{
	struct text binary = read_file(path), kept = without_names(text_bytes(&binary));
	if (kept.size != binary.size)
		write_file(path, text_bytes(&kept));
	char *name = format(MODULE_NAME, digest_of(text_bytes(&kept)).hex);
	char *named = format("%s/%s.wasm", folder, name);
	if (rename(path, named))
		die_of_errno(named);
	free(named);
	free(binary.data);
	free(kept.data);
	return name;
}

/* Should a compiler accept the binary, the text shows whether the assembler made it valid. */
static void keep_invalid_text(const char *folder, const struct module *module)
{
	char *source = format("%s/%s.wat", folder, module->stem);
	char *kept = format("%s/%s.invalid.wat", folder, module->binary);
	if (link(source, kept) && !file_exists(kept))
		write_file(kept, text_bytes(&module->text));
	free(source);
	free(kept);
}

static void collect(const struct workshop *workshop, const struct assembler *assembler,
                    struct module *module, const char *path)
{
	module->binary = name_by_content(workshop->folder, path);
	if (assembler->is_unchecked)
		keep_invalid_text(workshop->folder, module);
}

static void note_complaint(const struct assembler *assembler, struct module *module,
                           struct complaint complaint)
{
	bool got_further = complaint.place != SIZE_MAX && complaint.place > module->complaint.place;
	if (assembler->lacks_features || (assembler->is_fallback && !got_further)) {
		free(complaint.words);
	} else {
		free(module->complaint.words);
		module->complaint = complaint;
	}
}

static void assemble_alone(const struct workshop *workshop, const struct assembler *assembler,
                           struct module *module)
{
	char *source = format("%s/%s.wat", workshop->folder, module->stem);
	char *output = output_path(workshop, module->stem, 0);
	struct tool_result result =
	    assembler->for_script && !assembler->for_module
	        ? run_on_script(workshop, assembler, source, module->stem)
	        : run(workshop, assembler->for_module, assembler->flags, source, output);
	if (result.ending == TOOL_ACCEPTED && file_exists(output))
		collect(workshop, assembler, module, output);
	else
		note_complaint(assembler, module, complaint_of(&result, module));
	tool_result_free(&result);
	free(source);
	free(output);
}

static bool assemble_together(const struct workshop *workshop, const struct assembler *assembler,
                              struct module **modules, size_t count)
{
	static const char stem[] = "batch";
	char *script = format("%s/%s.wast", workshop->folder, stem);
	FILE *file = create_file(script);
	for (size_t i = 0; i < count; i++)
		fwrite(modules[i]->text.data, 1, modules[i]->text.size, file);
	close_file(file, script);

	struct tool_result result = run_on_script(workshop, assembler, script, stem);
	/* wast2json reports a module that is not valid, but exits with 0 all the same. */
	bool is_accepted = result.ending == TOOL_ACCEPTED && !result.output.size;
	for (size_t i = 0; i < count; i++) {
		char *output = output_path(workshop, stem, i);
		if (is_accepted)
			collect(workshop, assembler, modules[i], output);
		else
			unlink(output);
		free(output);
	}
	unlink(script);
	tool_result_free(&result);
	free(script);
	return is_accepted;
}

/* NOLINTNEXTLINE(misc-no-recursion): each level has an eighth of the modules. */
static void assemble_batch(const struct workshop *workshop, const struct assembler *assembler,
                           struct module **modules, size_t count)
{
	if (count < SMALLEST_BATCH) {
		for (size_t i = 0; i < count; i++)
			assemble_alone(workshop, assembler, modules[i]);
	} else if (!assemble_together(workshop, assembler, modules, count)) {
		size_t part = (count + PARTS - 1) / PARTS;
		for (size_t at = 0; at < count; at += part)
			assemble_batch(workshop, assembler, modules + at,
			               count - at < part ? count - at : part);
	}
}

/* Quoted text may be anything, and in a script it could run into its neighbours. */
static bool is_one_text_module(const struct module *module)
{
	struct lexer lexer = lexer_over(NULL, text_bytes(&module->text));
	if (lexer_next(&lexer).kind != TOKEN_OPEN || !bytes_are(lexer_next(&lexer).text, "module"))
		return false;
	for (size_t depth = 1; depth;) {
		enum token_kind kind = lexer_next(&lexer).kind;
		if (kind == TOKEN_END || (depth == 1 && kind == TOKEN_ATOM))
			return false;
		depth = depth + (kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE);
	}
	return lexer_next(&lexer).kind == TOKEN_END && !lexer.failed;
}

void assemble(const struct workshop *workshop, const struct assembler *assembler,
              struct module **modules, size_t count)
{
	LIST(struct module *) batch = {0};
	for (size_t i = 0; i < count; i++)
		if (assembler->for_script && count >= SMALLEST_BATCH && is_one_text_module(modules[i]))
			APPEND(batch, modules[i]);
		else
			assemble_alone(workshop, assembler, modules[i]);
	assemble_batch(workshop, assembler, batch.at, batch.count);
	free(batch.at);
}
