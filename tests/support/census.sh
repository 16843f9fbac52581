# shellcheck shell=bash

every_proposal() {
	printf 'any\t%s %s\n' 'gc function-references exceptions try-table tail-call' \
		'memory64 table64 wide-offsets multi-memory threads extended-const wide-arithmetic'
}

# take_census CACHE WASM-TOOLS: runs 1,000 programs on wasmtime. It leaves their script in `answered`, the
# opcodes that ran in `ran`, and in `wanted` those of the table, but for the relaxed and the legacy ones.
take_census() {
	clang -std=c11 -D_GNU_SOURCE -I"$ROOT/tools" "$ROOT/tests/support/census.c" "$ROOT"/tools/lib/{base/{base,map},script/literal,record/value}.c \
		"$ROOT"/tools/lib/wasm/{cursor,instruction,opcode,module,read,host/*}.c -Wl,--gc-sections -ffunction-sections -o census
	every_proposal >proposals
	wastgate hunt SEED=1 PROGRAMS=1 SUT=v8 TARGET=x86_64 NODEJS_VERSION=26.10.0 WASMTIME_VERSION=51.0.0 ORACLE=wasmtime \
		"WASTGATE_CACHE=$1" "WASM_TOOLS=$2" >/dev/null
	mkdir out/work/scripts/census
	hunt-gen --seed 1 --first 0 --count 1000 --proposals proposals | ./census >out/work/scripts/census/script.wast
	(cd out/work && bash home/mk/source/expect.sh scripts/census) >answered

	sed -n 's/.*"ran \(.*\)") (i32.const 1))$/\1/p' answered | sort -u >ran
	grep -v 'RELAXED_SIMD\|LEGACY_TRY' "$ROOT/tools/lib/wasm/instructions.def" |
		sed -n 's/^ROW([^,]*, 0x0\?\([0-9a-f]*\), "\([^"]*\)".*/\1 \2/p' | sort >wanted
}
