/*
 * Each import is pointed at the instance that the plan chose for it. Engines differ on what a
 * second `register` of a name does, and on which bytes the name may hold.
 */
#include "lib/wrapper/linking.h"
#include "blame/oracle-exec/oracle.h"
#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"

struct unit make_marker(void)
{
	/* clang-format off */
	static const char sections[] =
		"\x01\x05\x01" "\x60\1\x7f\0"
		"\x02\x16\x01" "\x08" "spectest" "\x09" "print_i32" "\0\0"
		"\x07\x08\x01" "\x04" "mark" "\0\0";
	/* clang-format on */
	struct unit unit = {.name = "marker"};
	encode_header(&unit.binary);
	text_add(&unit.binary, sections, sizeof sections - 1);
	return unit;
}

/* WABT's own functions would print among our results, and its globals may be out of date. */
static bool is_replaced(enum wasm_kind kind)
{
	return kind == KIND_FUNCTION || kind == KIND_GLOBAL;
}

struct unit make_silent_spectest(void)
{
	static struct wasm_module spectest;
	wasm_read_spectest(&spectest);
	struct vector exports = {0}, bodies = {0};
	for (uint32_t i = 0; i < spectest.exports.count; i++)
		if (is_replaced(spectest.exports.at[i].kind))
			encode_export(&exports, spectest.exports.at[i]);
	for (uint32_t i = 0; i < spectest.entities[KIND_FUNCTION].count; i++)
		encode_sized(vector_item(&bodies), (struct bytes){(const uint8_t[]){0, OP_END}, 2});

	struct unit unit = {.name = "silent"};
	encode_header(&unit.binary);
	static const enum wasm_section kept[] = {SECTION_TYPE, SECTION_FUNCTION, SECTION_GLOBAL};
	for (size_t i = 0; i < COUNT(kept); i++)
		encode_whole_section(&unit.binary, kept[i], spectest.sections[kept[i]]);
	encode_section(&unit.binary, SECTION_EXPORT, &exports);
	encode_section(&unit.binary, SECTION_CODE, &bodies);
	return unit;
}

static char *provider_name(const struct wasm_import *import, const struct step *provider)
{
	if (provider)
		return format("%" PRIu32, provider->number);
	if (!bytes_are(import->module, "spectest"))
		return duplicate("unregistered");
	return duplicate(is_replaced(import->kind) ? "silent" : "spectest");
}

struct text relink(struct bytes binary, const struct wasm_module *wasm, const struct step *step)
{
	if (wasm->imports.count != step->import_count)
		die("step %" PRIu32 " does not list its module's imports", step->number);
	struct wasm_import *imports = allocate(wasm->imports.count, sizeof *imports);
	for (uint32_t i = 0; i < wasm->imports.count; i++) {
		imports[i] = wasm->imports.at[i];
		imports[i].module = bytes_of(provider_name(&imports[i], step->imports[i].provider));
		if (step->imports[i].export == STAND_IN) {
			imports[i].module = bytes_of(format("stand-ins%" PRIu32, step->number));
			imports[i].name = bytes_of(format("%" PRIu32, i));
		}
	}
	struct text renamed = rename_module(binary, wasm, imports, wasm->exports.at);
	free(imports);
	return renamed;
}
