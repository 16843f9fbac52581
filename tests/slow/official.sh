# shellcheck shell=bash
# The official suite, through wasm2c, against the committed baselines.

official() {
	needs TEST_SHARED
	exits "$1" wastgate check official SUT=wasm2c "TESTSUITE=$TEST_SHARED/testsuite" "BASELINE=$ROOT/baseline" "${@:2}"
	equal "$(jq -c .changes out/report.json)" '[]'
}

# For the scripts of the last run, of which there must be so many. The census has no column for what
# we do not know, and takes the fields of inline-module.wast for directives.
agrees_with_the_census() {
	equal "$(awk -F'\t' 'NR == FNR { rows[$7, $4]++; is_run[$7]; next }
		FNR == 1 { split($0, kinds) }
		$1 in is_run {
			count++
			for (i = 2; i < NF; i++)
				if ($i != rows[$1, kinds[i]] + 0 && $1 != "inline-module.wast") print $1, kinds[i]
		}
		END { print count }' out/verdicts.tsv "$TEST_SHARED/testsuite-census.tsv")" "$1"
}

test_every_directive_has_a_row_and_the_baseline_holds() {
	official 0
	equal "$(jq '[.totals[]] | add' out/report.json)" 62498
	(($(jq .executed out/report.json) >= 29500))
	equal "$(awk -F'\t' '$2 ~ /^i(32|64).wast$/ && $4 ~ /return|trap/ { print $2, $5 }' out/verdicts.tsv | uniq -c | xargs)" \
		'374 i32.wast pass 384 i64.wast pass'
	equal "$(grep -P '\tsimd_address.wast\t3\t' out/verdicts.tsv | cut -f5,6)" $'declined\tthe compiler crashed: signal SIGABRT'
	agrees_with_the_census 257
}

test_current_wabt_with_wasm_tools_leaves_nothing_unsupported() {
	needs TEST_WABT TEST_WASM_TOOLS
	official 0 "BASELINE=$ROOT/baseline/wabt-1.0.40" "WASM2C=$TEST_WABT/bin/wasm2c" "WAT2WASM=$TEST_WABT/bin/wat2wasm" \
		"WASM_TOOLS=$TEST_WASM_TOOLS"
	(($(jq .executed out/report.json) >= 56000))
	equal "$(jq .directives.unsupported out/report.json)" 0
	holds out/report.txt 'wasm-tools: wasm-tools'
}

test_the_corpus_is_green_on_current_wabt() {
	needs TEST_WABT
	exits 0 wastgate check corpus "$ROOT/tests/cases/right" SUT=wasm2c "BASELINE=$ROOT/baseline" \
		"WASM2C=$TEST_WABT/bin/wasm2c" "WAT2WASM=$TEST_WABT/bin/wat2wasm"
	equal "$(jq -c '[.totals.declined, .totals.unsupported]' out/report.json)" '[0,0]'
}

test_odd_names_work_on_current_wabt() {
	needs TEST_WABT
	PATH=$TEST_WABT/bin:$PATH ONLY='_name' "$ROOT/tests/run" "$ROOT/tests/files.sh"
}

test_proposals_get_a_row_for_every_directive() {
	needs TEST_SHARED
	local folders=("$TEST_SHARED"/testsuite/{proposals,legacy,custom})
	wastgate check SUT=wasm2c "TESTSUITE=$TEST_SHARED/testsuite" "${folders[@]}" >stdout || (($? == 1))
	agrees_with_the_census "$(find "${folders[@]}" -name '*.wast' | wc -l)"
	holds out/verdicts.tsv $'unsupported\tunknown directive: assert_invalid_custom'
}

test_synths_own_scripts_have_ten_wrong_expectations() {
	needs TEST_SHARED TEST_WASMTIME
	wrong() { awk -F'\t' '$5 == "fail" { print $2, $3, substr($6, 1, 5) }' out/verdicts.tsv; }
	listed() { awk -F'\t' -v isolated="$1" 'NR > 1 && $5 ~ isolated { print $1, $2, "wrong" }' "$TEST_SHARED/synth/wrong-expectations.tsv"; }
	for oracle in wabt wasmtime; do
		grade 1 check "$TEST_SHARED/synth/wast" ORACLE=$oracle "WASMTIME_LIB=$TEST_WASMTIME"
		equal "$(wrong)" "$(listed .)"
		equal "$(grep -c 'would pass with ISOLATE=1' out/verdicts.tsv)" 2
		holds out/verdicts.tsv 'expected i32:287, got i32:3538945; the oracle gives i32:3538945'
	done
	grade 1 check "$TEST_SHARED/synth/wast" ISOLATE=1
	equal "$(wrong)" "$(listed yes)"
}

test_each_kept_bug_of_current_wasm2c_still_shows() {
	needs TEST_WABT
	exits 1 wastgate check "$ROOT/corpus/found/wasm2c" SUT=wasm2c 'TARGET=x86_64 aarch64' "WASM2C=$TEST_WABT/bin/wasm2c" "WAT2WASM=$TEST_WABT/bin/wat2wasm"
	equal "$(awk -F'\t' '$5 == "fail" || ($8 == "compiler-crash" && $2 ~ /bad-c|imported-tag/) { print $2 }' out/verdicts.tsv | sort -u)" \
		"$(ls "$ROOT/corpus/found/wasm2c")"
}
