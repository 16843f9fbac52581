# shellcheck shell=bash disable=SC2016
# Releases of wasm-opt, with bugs that they have had.

# binaryen STATUS VERSION GOAL [ARGUMENT...]
binaryen() {
	needs TEST_CACHE TEST_WASM_TOOLS
	local settings=("BINARYEN_VERSION=$2" "WASTGATE_CACHE=$TEST_CACHE")
	wastgate binaryen "${settings[@]}"
	exits "$1" wastgate "$3" SUT=wasm-opt "${settings[@]}" 'ORACLE=wabt v8' NODEJS_VERSION=26.10.0 "WASM_TOOLS=$TEST_WASM_TOOLS" "${@:4}"
}

# rediscovers SCRIPT FLAG WRONG-VERSION RIGHT-VERSION PASS
rediscovers() {
	local script=$ROOT/tests/cases/engines/$1.wast
	binaryen 0 "$4" check "$script" "SUT_FLAGS=$2"
	binaryen 1 "$3" check "$script" "SUT_FLAGS=$2"
	holds stdout miscompile
	exits 0 wastgate triage
	cat out/findings/*.md >page
	holds page "The first wrong pass is $5,"
	grep -Eq '^ +\(func .* +\(func ' page
}

test_a_load_that_changes_its_sign_is_rediscovered() {
	rediscovers load-keeps-its-sign --pick-load-signs 120.0.0 123.0.0 --pick-load-signs
}

test_a_wide_table_index_that_wraps_is_rediscovered() {
	rediscovers wide-table-index --directize 120.0.0 123.0.0 --directize
}

test_an_indirect_call_of_a_subtype_that_traps_is_rediscovered() {
	rediscovers indirect-call-of-a-subtype -O2 124.0.0 125.0.0 --directize
}

test_a_closed_world_is_graded_where_its_promise_holds() {
	cat >worlds.wast <<-'END'
		(module (type $pair (struct (field i32) (field i32)))
		  (global $kept (mut (ref null $pair)) (ref.null $pair))
		  (func (export "keep") (param i32) (global.set $kept (struct.new $pair (i32.const 5) (local.get 0))))
		  (func (export "second") (result i32) (struct.get $pair 1 (global.get $kept))))
		(invoke "keep" (i32.const 9))
		(assert_return (invoke "second") (i32.const 9))
		(module (type $pair (struct (field i32) (field i32)))
		  (func (export "make") (result anyref) (struct.new $pair (i32.const 5) (i32.const 6))))
		(register "maker")
		(module (type $pair (struct (field i32) (field i32))) (import "maker" "make" (func $make (result anyref)))
		  (func (export "second") (result i32) (struct.get $pair 1 (ref.cast (ref $pair) (call $make)))))
		(assert_return (invoke "second") (i32.const 6))
	END
	binaryen 1 125.0.0 check worlds.wast SUT_FLAGS=--closed-world
	equal "$(not_passing)" '7:unsupported 9:unsupported 10:unsupported 12:unsupported'
	holds out/verdicts.tsv 'shares references with another module'
	# Only in a closed world may the field that nothing reads be removed.
	for module in out/work/scripts/worlds*/*.code/*.wasm; do "$TEST_WASM_TOOLS" print "$module"; done >outputs
	holds outputs '(struct (field i32))'
}

test_a_module_and_a_hunt_are_green_and_leave_no_server() {
	binaryen 0 125.0.0 check "$ROOT/tests/cases/programs/start-function-writes.wat" "$ROOT/tests/cases/stand-ins"
	equal "$(not_passing)" ''
	exits 0 wastgate hunt SUT=wasm-opt SEED=1 PROGRAMS=20 BINARYEN_VERSION=125.0.0 "WASTGATE_CACHE=$TEST_CACHE" NODEJS_VERSION=26.10.0
	no_process_is_left
}

test_each_kept_bug_of_current_wasm_opt_still_shows() {
	binaryen 1 132.0.0 check "$ROOT/corpus/found/wasm-opt"
	equal "$(awk -F'\t' '$6 ~ /^miscompile/ { print $2 }' out/verdicts.tsv | sort -u)" "$(ls "$ROOT/corpus/found/wasm-opt")"
}
