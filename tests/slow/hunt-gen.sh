# shellcheck shell=bash
# Random programs with all of WebAssembly 3.0.

# shellcheck source=tests/support/census.sh
. "$ROOT/tests/support/census.sh"

test_a_hunt_runs_every_instruction_but_the_relaxed_ones_and_its_loops_stay_short() {
	needs TEST_CACHE TEST_WASM_TOOLS
	take_census "$TEST_CACHE" "$TEST_WASM_TOOLS"
	(($(wc -l <wanted) > 500))
	equal "$(join -v 1 wanted ran | xargs)" ''

	local most
	most=$(sed -n 's/.*"steps") (i64.const \(.*\)))$/\1/p' answered | xargs printf '%d\n' | sort -n | tail -n 1)
	((most > 100000 && most < 20000000)) || fail "the loops of one module took $most steps"
	(($(grep -c '^(assert_return (invoke [^"]*"p[0-9]' answered) > 3 * $(grep -cE '^\(assert_(trap|exception)' answered)))
}

test_wasm_tools_finds_the_programs_valid() {
	needs TEST_WASM_TOOLS
	every_proposal >proposals
	hunt-gen --seed 2 --first 0 --count 200 --proposals proposals >a.wast
	wast-split --modules . a.wast >/dev/null
	local modules=(./*.wasm) module
	((${#modules[@]} >= 200))
	for module in "${modules[@]}"; do
		"$TEST_WASM_TOOLS" validate --features all "$module"
	done
}

# Binaryen 124 has typed references without these. A hunt that could not tell them apart would shun all of GC.
test_a_table_with_an_initial_value_can_be_left_out_by_itself() {
	needs TEST_WASM_TOOLS
	every_proposal >proposals
	count_tables() {
		rm -f ./*.wasm
		hunt-gen --seed 1 --first 0 --count 100 --proposals proposals "$@" | wast-split --modules . >/dev/null
		for module in ./*.wasm; do "$TEST_WASM_TOOLS" print "$module"; done | awk '/^  \(table .* (ref|struct|array|global)\./ { count++ } END { print count + 0 }'
	}
	printf 'table-with-value\t100000\t0\t100000\n' >lessons
	(($(count_tables) > 10 * ($(count_tables --lessons lessons) + 1)))
}
