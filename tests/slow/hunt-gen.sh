# shellcheck shell=bash
# Random programs with all of WebAssembly 3.0.

every_proposal() {
	printf 'any\t%s %s\n' 'gc function-references exceptions try-table tail-call' \
		'memory64 table64 multi-memory threads extended-const wide-arithmetic'
}

test_a_hunt_runs_every_instruction_but_the_relaxed_ones_and_its_loops_stay_short() {
	needs TEST_CACHE TEST_WASM_TOOLS
	clang -std=c11 -D_GNU_SOURCE -I"$ROOT/tools" "$ROOT/tests/support/census.c" "$ROOT"/tools/lib/{base/{base,map},script/literal,record/value}.c \
		"$ROOT"/tools/lib/wasm/{cursor,instruction,opcode,module,read,host/*}.c -Wl,--gc-sections -ffunction-sections -o census
	every_proposal >proposals
	exits 0 wastgate hunt SEED=1 PROGRAMS=1 SUT=v8 TARGET=x86_64 NODEJS_VERSION=26.10.0 WASMTIME_VERSION=51.0.0 ORACLE=wasmtime \
		"WASTGATE_CACHE=$TEST_CACHE" "WASM_TOOLS=$TEST_WASM_TOOLS"
	mkdir out/work/scripts/census
	hunt-gen --seed 1 --first 0 --count 1000 --proposals proposals | ./census >out/work/scripts/census/script.wast
	(cd out/work && bash home/mk/source/expect.sh scripts/census) >answered

	sed -n 's/.*"ran \(.*\)") (i32.const 1))$/\1/p' answered | sort -u >ran
	grep -v 'RELAXED_SIMD\|LEGACY_TRY' "$ROOT/tools/lib/wasm/instructions.def" |
		sed -n 's/^ROW([^,]*, 0x0\?\([0-9a-f]*\), "\([^"]*\)".*/\1 \2/p' | sort >wanted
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
