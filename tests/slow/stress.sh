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
	# Its own runner, so that no fault of ours can hide on both sides.
	"$TEST_WASMTIME" wast -Oopt-level=0 stress/*.wast "$ROOT"/corpus/wast/found/*.wast
}

# miscompiles ARGUMENT...: runs a check, and prints the lane, script and export of each.
miscompiles() {
	exits 1 wastgate check BASELINE=none "$@"
	awk -F'\t' '$5 == "fail" && $6 ~ /^miscompile/ { print $1, $2, $9 }' out/verdicts.tsv
}

test_it_catches_what_synth_has_mended_and_what_it_has_not() {
	needs TEST_SYNTH_OLD TEST_SYNTH
	only_scripts br-value signatures-direct shape-nested-values one-path-parameter \
		select-among-operands keep-old-parameter one-path-local keep-memory-base
	make_stress
	miscompiles SUT=synth SYNTH="$TEST_SYNTH_OLD" TARGET='thumb2 rv32' ./stress >old
	miscompiles SUT=synth SYNTH="$TEST_SYNTH" TARGET='thumb2 rv32' ./stress >new

	local state lane script name
	while read -r state lane script name; do
		local failure="synth-$lane $script.wast $name"
		grep -qxF "$failure" old || fail "0.55.0 lacks: $failure"
		equal "$name $(grep -qxF "$failure" new && echo present || echo mended)" "$name $state"
	done <<-'END'
		mended rv32 br-value i32.add
		mended thumb2 signatures-direct computed Ii 1
		mended thumb2 shape-nested-values i32.sub 1
		mended thumb2 one-path-parameter i32.add
		mended rv32 one-path-parameter i32.add
		mended thumb2 select-among-operands i64.lt_s narrow
		present thumb2 keep-old-parameter i32.add
		present thumb2 one-path-local i32.add
		present rv32 one-path-local i32.add
		present thumb2 keep-memory-base i32.popcnt
	END
}

test_each_kept_miscompile_still_shows() {
	needs TEST_SYNTH
	local found=$ROOT/corpus/wast/found
	{
		miscompiles SUT=synth SYNTH="$TEST_SYNTH" TARGET='aarch64 thumb2 rv32' "$found"
		miscompiles SUT=wasm2c "$found/imported-function-in-table.wast"
		miscompiles SUT=synth-image SYNTH="$TEST_SYNTH" TARGET=thumb2 "$found"
	} | cut -d' ' -f2 | sort -u >failing
	equal "$(<failing)" "$(ls "$found")"
}
