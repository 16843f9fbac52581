# shellcheck shell=bash
# wasmtime and wazero at several releases, which the tests install. TEST_CACHE is where they go.
# shellcheck source=tests/support/drivers.sh
. "$ROOT/tests/support/drivers.sh"

# engine STATUS GOAL SUT VERSION [ARGUMENT...]
engine() {
	needs TEST_CACHE
	local name=${3%%-*}
	local settings=("SUT=$3" "${name^^}_VERSION=$4" "WASTGATE_CACHE=$TEST_CACHE" TARGET=x86_64)
	flock "$SCRATCH/install.lock" "$ROOT/mk/front/wastgate" "$name" "${settings[@]}" "${INSTALL_FOR:-TARGET=x86_64}" >/dev/null
	exits "$1" wastgate "$2" "${settings[@]}" "${@:5}"
}

failing() {
	awk -F'\t' '$5 == "fail" { print $2 ":" $3, $10 }' out/verdicts.tsv | xargs
}

test_each_published_bug_fails_until_the_release_that_mended_it() {
	local sut wrong right places
	while read -r sut wrong right places; do
		engine 1 check "$sut" "$wrong" "$ROOT/tests/cases/engines"
		equal "$(failing)" "$places"
		engine 0 check "$sut" "$right" "$ROOT/tests/cases/engines"
	done <<-'END'
		wasmtime 38.0.0 39.0.0 divide-by-minimum.wast:5 miscompile divide-by-minimum.wast:6 miscompile
		wasmtime 0.38.0 0.39.1 select-of-vectors.wast:5 miscompile
		wazero v1.7.3 v1.8.0 q15-saturates.wast:5 miscompile
	END
}

test_the_bug_in_wasm2cs_runtime_is_seen_with_clang_and_gcc_on_both_cpus() {
	needs TEST_WABT
	local scripts=("$ROOT/tests/cases/engines/grow-by-minus-one.wast" "$ROOT"/corpus/wast/{memory,control}.wast)
	exits 1 wastgate check "${scripts[@]}" SUT=wasm2c-rt 'TARGET=x86_64 aarch64' WASM2C_CC=gcc
	equal "$(failing)" 'grow-by-minus-one.wast:3 miscompile grow-by-minus-one.wast:3 miscompile'
	exits 0 wastgate check "${scripts[@]}" SUT=wasm2c-rt 'TARGET=x86_64 aarch64' "WASM2C=$TEST_WABT/bin/wasm2c"
	equal "$(jq .totals.unsupported out/report.json)" 0
}

test_a_lane_proves_its_back_end() {
	local script=$ROOT/corpus/wast/i32-operations.wast
	engine 2 check wasmtime-winch 44.0.0 "$script"
	holds stderr 'was asked for winch, but runs cranelift'
	INSTALL_FOR='TARGET=aarch64' engine 0 check wasmtime 51.0.0 "$script" 'SUT=wasmtime-winch wasmtime-noopt' 'TARGET=x86_64 aarch64'
	equal "$(jq '.lanes | length' out/report.json)" 4
	engine 2 check wasmtime 51.0.0 "$script" ORACLE=wasmtime
	holds stderr 'cannot be the oracle'
}

test_a_hunt_finds_each_published_bug() {
	local sut version seed programs title
	while read -r sut version seed programs title; do
		engine 1 hunt "$sut" "$version" "SEED=$seed" "PROGRAMS=$programs"
		holds out/findings.tsv "$title"
	done <<-'END'
		wasmtime 38.0.0 1 300 div_s
		wasmtime 0.38.0 1 60 select
		wazero v1.7.3 1 60 q15mulr_sat_s
	END
}

test_a_hunt_on_a_sound_engine_finds_nothing() {
	engine 0 hunt wasmtime 51.0.0 SEED=2 PROGRAMS=300
	equal "$(<out/findings.tsv)" ''
	grep -qE 'wasmtime-x86_64: ([0-9]{5,}) of \1 calls ran' stdout
}

# holds_its_baseline ARGUMENT...: on the official suite and the corpus, on both CPUs.
holds_its_baseline() {
	needs TEST_SHARED
	exits 0 wastgate check official corpus "TESTSUITE=$TEST_SHARED/testsuite" "BASELINE=$ROOT/baseline" 'TARGET=x86_64 aarch64' GATE=coverage "$@"
	equal "$(jq -c .changes out/report.json)" '[]'
}

test_wasmtime_and_wazero_hold_their_baselines() {
	needs TEST_CACHE TEST_WASM_TOOLS
	holds_its_baseline 'SUT=wasmtime wazero' WASMTIME_VERSION=51.0.0 WAZERO_VERSION=v1.12.0 "WASTGATE_CACHE=$TEST_CACHE" "WASM_TOOLS=$TEST_WASM_TOOLS"
	equal "$(jq -c '[.totals.unsupported, .lanes[0].totals.pass >= 61000]' out/report.json)" '[0,true]'
}

test_wasm2cs_own_runtime_holds_its_baselines() {
	holds_its_baseline SUT=wasm2c-rt
}
