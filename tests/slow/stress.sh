# shellcheck shell=bash
# The whole stress suite on other engines, and the parts of it that catch synth's known miscompiles.
# shellcheck source=tests/stress.sh
. "$ROOT/tests/stress.sh"

test_current_wabt_gives_the_same_scripts() {
	needs TEST_WABT
	make_stress
	mv stress debian
	make_stress WAT2WASM="$TEST_WABT/bin/wat2wasm" SPECTEST_INTERP="$TEST_WABT/bin/spectest-interp"
	diff -r -x '.*' debian stress
}

test_wasmtime_accepts_every_assertion() {
	needs TEST_WASMTIME
	make_stress
	(($(cat stress/*.wast | grep -c '^(assert') > 50000))
	exits 0 wastgate check ./stress "$ROOT/corpus/wast/found" SUT=wasmtime-noopt TARGET=x86_64 "WASMTIME_LIB=$TEST_WASMTIME"
	equal "$(jq -c '.totals | [.declined, .unsupported, .skipped]' out/report.json)" '[0,0,0]'
}

# miscompiles ARGUMENT...: runs a check, and prints the lane, script and export of each.
miscompiles() {
	exits 1 wastgate check "$@"
	awk -F'\t' '$5 == "fail" && $6 ~ /^miscompile/ { print $1, $2, $9 }' out/verdicts.tsv
}

test_it_catches_what_synth_has_mended_since() {
	needs TEST_SYNTH_OLD TEST_SYNTH
	only_scripts keep-old-parameter one-path-local keep-memory-base
	make_stress
	miscompiles SUT=synth SYNTH="$TEST_SYNTH_OLD" TARGET='thumb2 rv32' ./stress >old
	wastgate check SUT=synth SYNTH="$TEST_SYNTH" TARGET='thumb2 rv32' ./stress >stdout || (($? == 1))

	local lane script name
	while read -r lane script name; do
		grep -qxF "synth-$lane $script.wast $name" old || fail "0.58.0 lacks: $lane $script $name"
		equal "$(awk -F'\t' -v row="synth-$lane $script.wast $name" '$1 " " $2 " " $9 == row { print $5 }' out/verdicts.tsv | sort -u)" pass
	done <<-'END'
		thumb2 keep-old-parameter i32.add
		thumb2 one-path-local i32.add
		rv32 one-path-local i32.add
		thumb2 keep-memory-base i32.popcnt
	END
}

test_each_kept_miscompile_still_shows() {
	needs TEST_SYNTH_OLD TEST_SYNTH TEST_CACHE
	local found=$ROOT/corpus/wast/found of_wazero=$ROOT/corpus/found/wazero of_synth=$ROOT/corpus/found/synth synth
	{
		for synth in "$TEST_SYNTH_OLD" "$TEST_SYNTH"; do
			miscompiles 'SUT=synth synth-image' SYNTH="$synth" TARGET='aarch64 thumb2 rv32' "$found"
		done
		miscompiles SUT=synth SYNTH="$TEST_SYNTH" TARGET=thumb2-m7 "$found"
		miscompiles SUT=synth SYNTH="$TEST_SYNTH" TARGET='rv32 thumb2' "$of_synth"
		miscompiles SUT=wasm2c "$found/imported-function-in-table.wast"
		miscompiles SUT=wazero WAZERO_VERSION=v1.12.0 "WASTGATE_CACHE=$TEST_CACHE" TARGET=x86_64 "$found"
		miscompiles SUT=wazero WAZERO_VERSION=v1.12.0 "WASTGATE_CACHE=$TEST_CACHE" 'TARGET=x86_64 aarch64' "$of_wazero"
	} | cut -d' ' -f2 | sort -u >failing
	equal "$(<failing)" "$(basename -a "$found"/* "$of_wazero"/* "$of_synth"/* | sort)"
}

test_the_scripts_that_show_one_compilers_bugs_are_right() {
	needs TEST_WASMTIME TEST_WASM_TOOLS
	exits 0 wastgate check "$ROOT/corpus/found" SUT=wasmtime "TARGET=$(uname -m)" "WASMTIME_LIB=$TEST_WASMTIME" "WASM_TOOLS=$TEST_WASM_TOOLS"
}

test_each_kept_bug_of_v8_still_shows() {
	needs TEST_CACHE
	equal "$(miscompiles SUT=v8-liftoff TARGET=x86_64 NODEJS_VERSION=26.10.0 "WASTGATE_CACHE=$TEST_CACHE" "$ROOT/corpus/found/v8" | cut -d' ' -f2 | sort -u)" \
		"$(ls "$ROOT/corpus/found/v8")"
}
