/*
 * Has the oracle try calls. Each goes through a module of probes, which counts fuel and blocks, and
 * undoes what the call did to memory and globals unless it is to be kept.
 */
#include "generate/program-gen/program.h"
#include "lib/base/command.h"
#include "lib/record/expectation.h"

/* What `settle` returns: these, and above them the count of new blocks. */
enum { RETURNED = 1, ENDLESS = 2, OPEN = 4, FLAG_BITS = 3 };

/* $marks has a byte for each block, and $fresh the numbers of those that this call has marked. */
static const char probes[] =
    "(global $fuel (mut i32) (i32.const 0)) (global $flags (mut i32) (i32.const 0))\n"
    "(global $fresh (mut i32) (i32.const 0))\n"
    "(elem (i32.const 0) $block $f32 $f64 $f32x4 $f64x2 $open $grow)\n"
    "(func $block (param $n i32)\n"
    "  (global.set $fuel (i32.sub (global.get $fuel) (i32.const 1)))\n"
    "  (br_if 0 (select (i32.load8_u $marks (local.get $n)) (i32.const 0) (global.get $fuel)))\n"
    "  (if (i32.eqz (global.get $fuel)) (then (call $flag (i32.const 2)) (unreachable)))\n"
    "  (i32.store8 $marks (local.get $n) (i32.const 1))\n"
    "  (i32.store $fresh (global.get $fresh) (local.get $n))\n"
    "  (global.set $fresh (i32.add (global.get $fresh) (i32.const 4))))\n"
    /* Growth cannot be undone, and a random size could take gigabytes. A long call may take more.
     */
    "(global $room (mut i32) (i32.const 1024))\n"
    "(func $grow (param $n i32) (result i32)\n"
    "  (if (i32.or (i32.gt_u (local.get $n) (global.get $room))\n"
    "        (i32.and (i32.gt_u (local.get $n) (i32.const 4)) (i32.eqz (call $is_long))))\n"
    "    (then (call $flag (i32.const 2)) (unreachable)))\n"
    "  (global.set $room (i32.sub (global.get $room) (local.get $n))) (local.get $n))\n"
    "(func $flag (param i32) (global.set $flags (i32.or (global.get $flags) (local.get 0))))\n"
    "(func $open (call $flag (i32.const 4)))\n"
    "(func $f32 (param f32) (result f32) (local.get 0) (if (f32.ne (local.get 0) (local.get 0)) (then (call $open))))\n"
    "(func $f64 (param f64) (result f64) (local.get 0) (if (f64.ne (local.get 0) (local.get 0)) (then (call $open))))\n"
    "(func $f32x4 (param v128) (result v128) (local.get 0)\n"
    "  (if (v128.any_true (f32x4.ne (local.get 0) (local.get 0))) (then (call $open))))\n"
    "(func $f64x2 (param v128) (result v128) (local.get 0)\n"
    "  (if (v128.any_true (f64x2.ne (local.get 0) (local.get 0))) (then (call $open))))\n"
    "(func (export \"settle\") (param $keeping i32) (result i32)\n"
    "  (i32.or (i32.shl (global.get $fresh) (i32.const 1)) (global.get $flags))\n"
    "  (if (i32.or (i32.eq (local.get $keeping) (i32.const 2)) (i32.and (i32.eq (global.get $flags) (i32.const 1))\n"
    "        (i32.ne (i32.or (local.get $keeping) (global.get $fresh)) (i32.const 0))))\n"
    "    (then (call $save))\n"
    "    (else (call $restore)\n"
    "      (loop $each (if (global.get $fresh) (then\n"
    "        (global.set $fresh (i32.sub (global.get $fresh) (i32.const 4)))\n"
    "        (i32.store8 $marks (i32.load $fresh (global.get $fresh)) (i32.const 0))\n"
    "        (br $each))))))\n"
    "  (global.set $fresh (i32.const 0)) (global.set $flags (i32.const 0)))\n"
    "(func (export \"marked\") (param $n i32) (result i32) (local $count i32)\n"
    "  (loop $each (if (local.get $n) (then (local.set $n (i32.sub (local.get $n) (i32.const 1)))\n"
    "    (local.set $count (i32.add (local.get $count) (i32.load8_u $marks (local.get $n)))) (br $each))))\n"
    "  (local.get $count))\n";

static const char save_memory[] =
    " (drop (memory.grow $saved (i32.sub (memory.size $memory) (memory.size $saved))))"
    " (memory.copy $saved $memory (i32.const 0) (i32.const 0) (i32.shl (memory.size $saved) (i32.const 16)))";
static const char restore_memory[] =
    " (memory.copy $memory $saved (i32.const 0) (i32.const 0) (i32.shl (memory.size $saved) (i32.const 16)))";

static const char *script_path;
static char **command;
static struct text opening;
static uint32_t opening_count; /* of its directives */
static struct probe_map numbering;

static void put_types(struct text *out, const char *keyword, struct wasm_types types)
{
	text_printf(out, " (%s", keyword);
	FOR_EACH (type, types)
		text_printf(out, " %s", type_name(*type));
	text_put(out, ")");
}

/* Its last parameter is the fuel. */
static void add_caller(struct text *imports, struct text *fields, uint32_t function)
{
	const struct wasm_signature *signature = wasm_signature_of(subject.wasm, function);
	text_printf(imports, "(import \"program\" \"f%1$" PRIu32 "\" (func $f.%1$" PRIu32, function);
	text_printf(fields, "(func (export \"%" PRIu32 "\")", function);
	for (struct text *out = imports; out; out = out == imports ? fields : NULL) {
		put_types(out, "param", signature->params);
		text_put(out, out == fields ? " (param $fuel i32)" : "");
		put_types(out, "result", signature->results);
	}
	text_put(imports, "))\n");
	text_put(fields, " (global.set $fuel (local.get $fuel))");
	for (uint32_t i = 0; i < signature->params.count; i++)
		text_printf(fields, " (local.get %" PRIu32 ")", i);
	text_printf(fields, " (call $f.%" PRIu32 ") (call $flag (i32.const 1)))\n", function);
}

static void add_saving(struct text *imports, struct text *fields)
{
	struct text save = {0}, restore = {0};
	text_put(&save, subject.memory.data ? save_memory : "");
	text_put(&restore, subject.memory.data ? restore_memory : "");
	for (uint32_t i = 0; i < subject.wasm->entities[KIND_GLOBAL].count; i++) {
		const struct wasm_entity *global = wasm_entity(subject.wasm, KIND_GLOBAL, i);
		if (!global->is_mutable || global->type > V128)
			continue;
		const char *type = type_name(global->type);
		text_printf(imports,
		            "(import \"program\" \"g%1$" PRIu32 "\" (global $g%1$" PRIu32 " (mut %2$s)))\n",
		            i, type);
		text_printf(fields, "(global $saved%" PRIu32 " (mut %s) ", i, type);
		put_constant(fields, (struct typed_value){.type = global->type});
		text_put(fields, ")\n");
		text_printf(&save, " (global.set $saved%1$" PRIu32 " (global.get $g%1$" PRIu32 "))", i);
		text_printf(&restore, " (global.set $g%1$" PRIu32 " (global.get $saved%1$" PRIu32 "))", i);
	}
	text_printf(fields, "(func $save%s)\n(func $restore%s)\n(start $save)\n", save.data,
	            restore.data);
	free(save.data);
	free(restore.data);
}

void start_probing(call_list possible)
{
	struct text binary = instrument_subject(&numbering);
	if (!binary.size)
		refuse_subject();
	struct text imports = {0}, fields = {0};
	text_printf(&imports, "(import \"program\" \"probes\" (table %d funcref))\n", SLOTS);
	text_put(&imports,
	         subject.memory.data ? "(import \"program\" \"memory\" (memory $memory 0))\n" : "");
	struct map seen = {0};
	FOR_EACH (call, possible)
		if (map_add(&seen, format("%" PRIu32, call->export->index)))
			add_caller(&imports, &fields, call->export->index);
	add_saving(&imports, &fields);
	text_printf(&fields,
	            "(func $is_long (result i32) (i32.gt_u (global.get $fuel) (i32.const %d)))\n",
	            SEARCH_FUEL);
	uint32_t pages = numbering.last_block / WASM_PAGE + 1;

	opening_count = 2 * put_providers(&opening) + 3;
	put_module(&opening, text_bytes(&binary));
	text_printf(&opening,
	            "\n(register \"program\")\n(module %s(memory $marks %" PRIu32
	            ") (memory $fresh %" PRIu32 ") (memory $saved 0)\n%s%s)\n",
	            imports.data, pages, 4 * pages, probes, fields.data);
}

void use_oracle(const char *path, char **words)
{
	script_path = path;
	command = words;
}

struct text ask_oracle(const struct text *script)
{
	struct text output, errors;
	write_file(script_path, text_bytes(script));
	if (!run_to_end(command, &output, &errors))
		die("the oracle cannot run %s: %s", subject.name, text_string(&errors));
	free(errors.data);
	return output;
}

static struct result next_answer(struct reader *in)
{
	struct result result = result_of(in, (uint32_t)in->line + 1);
	if (!is_wasm_ending(result.outcome) && result.outcome != OUTCOME_ACCEPTED)
		die("the oracle cannot run %s: %s", subject.name,
		    *result.detail ? result.detail : outcome_names[result.outcome]);
	return result;
}

static struct reader reader_of(struct text results)
{
	return (struct reader){.file = fmemopen(results.data, results.size, "r"),
	                       .name = "the oracle's results"};
}

void refuse_subject(void)
{
	struct text script = {0};
	uint32_t directives = 2 * put_providers(&script) + 1;
	put_module(&script, subject.binary);
	for (struct reader in = reader_of(ask_oracle(&script)); directives; directives--)
		next_answer(&in);
	die("%s has code that wastgate cannot read", subject.name);
}

static uint32_t next_number(struct reader *in)
{
	struct typed_value value;
	if (!value_parse(next_answer(in).detail, &value))
		die("the probes give no number for %s", subject.name);
	return (uint32_t)value.bits.low;
}

static void read_call(struct reader *in, struct call *call)
{
	for (uint32_t i = 0; i < signature_of(call->export)->params.count; i++)
		if (call->arguments[i].is_pointer)
			next_answer(in);
	struct result result = next_answer(in);
	bool is_too_deep = is_exhaustion(result);
	struct typed_value value;
	bool gives_word =
	    result.outcome == OUTCOME_RETURN && value_parse(result.detail, &value) && value.type == I32;
	uint32_t flags = next_number(in);
	call->has_returned = flags & RETURNED;
	call->is_endless = flags & ENDLESS;
	call->is_open = flags & OPEN || is_too_deep;
	call->new_blocks = flags >> FLAG_BITS;
	/* It may be a handle, or a pointer to what the call has made. */
	if (gives_word && call->keeping != KEEP && call->new_blocks)
		APPEND(subject.constants, value);
}

struct measure run_calls(call_list calls)
{
	struct text script = {0};
	text_put(&script, opening.data);
	FOR_EACH (call, calls) {
		put_fills(&script, call, "$program \"memory\"");
		text_printf(&script, "(invoke \"%" PRIu32 "\"", call->export->index);
		put_arguments(&script, call);
		text_printf(&script, " (i32.const %" PRIu32 "))\n(invoke \"settle\" (i32.const %d))\n",
		            call->fuel, call->keeping);
	}
	text_printf(&script,
	            "(invoke \"marked\" (i32.const %" PRIu32
	            "))\n(invoke \"marked\" (i32.const %" PRIu32 "))\n",
	            subject.wasm->entities[KIND_FUNCTION].count, numbering.last_block + 1);

	struct text output = ask_oracle(&script);
	struct reader in = reader_of(output);
	for (uint32_t left = opening_count; left; left--)
		if (next_answer(&in).outcome == OUTCOME_TRAP)
			die("%s traps as it is instantiated, with stand-ins for its imports", subject.name);
	FOR_EACH (call, calls)
		read_call(&in, call);
	struct measure measure = {.all_blocks = numbering.blocks};
	measure.functions = next_number(&in);
	measure.blocks = next_number(&in);
	record_next(&in, 1);
	free(script.data);
	free(output.data);
	return measure;
}
