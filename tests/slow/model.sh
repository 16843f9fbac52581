# shellcheck shell=bash
# The table of instructions and the typed module, against wasm-tools.

build_model() {
	clang -std=c11 -D_GNU_SOURCE -I"$ROOT/tools" "$ROOT/tests/support/model.c" "$ROOT"/tools/lib/base/{base,map}.c \
		"$ROOT"/tools/lib/wasm/{cursor,instruction,opcode,module,read,host/*}.c -Wl,--gc-sections -ffunction-sections -o model
}

# modules_in SCRIPT...: assembles each script into a folder of its own. Only WABT reads the folded legacy `try`.
modules_in() {
	local script
	for script; do
		mkdir -p "${script//\//_}" && cd "$_" || return
		"$TEST_WASM_TOOLS" json-from-wast "$script" -o script.json 2>/dev/null || wast2json --enable-all "$script" -o script.json
		cd ..
	done
}

# modules_of SELECTOR: the binaries of the directives that this jq condition picks.
modules_of() {
	jq -r '.commands[] | select('"$1"' and (.filename | endswith(".wasm"))) | (input_filename | rtrimstr("script.json")) + .filename' ./*/script.json
}

test_the_table_has_the_names_and_encodings_of_wasm_tools() {
	needs TEST_WASM_TOOLS
	build_model
	./model names all.wasm >ours
	"$TEST_WASM_TOOLS" print all.wasm >all.wat
	# An instruction that closes a block comes second in its function.
	awk 'NR == FNR { closes[NR] = $2; next } /^  \(func/ { wanted = FNR + 1 + closes[++count] } FNR == wanted { print $1 }' ours all.wat >theirs
	diff <(cut -f1 ours) theirs
	equal "$(wc -l <ours)" "$(grep -c '^ROW' "$ROOT/tools/lib/wasm/instructions.def")"
}

test_every_valid_module_is_read_typed_and_written_back() {
	needs TEST_WASM_TOOLS TEST_SHARED
	build_model
	modules_in "$TEST_SHARED"/testsuite/{,legacy/,proposals/{threads,wide-arithmetic,custom-page-sizes}/}*.wast
	local modules module
	mapfile -t modules < <(modules_of '(.type | test("^module(_definition)?$|unlinkable|uninstantiable"))')
	((${#modules[@]} > 2500))
	./model rewrite "${modules[@]}"
	for module in "${modules[@]}"; do
		cmp -s "$module"{,.again} || diff <("$TEST_WASM_TOOLS" print "$module") <("$TEST_WASM_TOOLS" print "$module.again")
	done
}

test_code_whose_types_do_not_fit_is_not_well_typed() {
	needs TEST_WASM_TOOLS TEST_SHARED
	build_model
	modules_in "$TEST_SHARED"/testsuite/{block,br*,call,call_ref,if,loop,select,local_tee,unreached-invalid,i32,simd_lane,throw,memory_copy64}.wast
	local modules module
	mapfile -t modules < <(modules_of '.text == "type mismatch"')
	((${#modules[@]} > 700))
	for module in "${modules[@]}"; do
		./model rewrite "$module" 2>/dev/null || continue
		echo "$module"
	done >taken
	equal "$(<taken)" ''
}
