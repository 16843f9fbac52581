# shellcheck shell=bash disable=SC2016
# Cortex-M and RV32.

test_the_corpus_gives_the_same_verdicts_on_every_board() {
	exits 0 wastgate check SUT=wasm2c "$ROOT"/corpus/wast/*.wast 'TARGET=aarch64 thumb2 thumb2-m4f thumb2-m7 rv32'
	equal "$(cut -f2- out/verdicts.tsv | sort | uniq -c | awk '{ print $1 }' | sort -u)" 5
	grep -qE '^assertions +wasm2c-aarch64 +wasm2c-thumb2 .* wasm2c-rv32$' stdout
}

test_the_core_of_the_official_suite_holds_on_both_boards() {
	needs TEST_SHARED
	exits 0 wastgate check "$TEST_SHARED"/testsuite/{address,block,br*,call*,conversions,f{32,64}*,func,i{32,64},imports,linking,skip*}.wast \
		SUT=wasm2c 'TARGET=thumb2 rv32' "TESTSUITE=$TEST_SHARED/testsuite" "BASELINE=$ROOT/baseline"
	equal "$(jq -c '[.changes, (.lanes[].executed > 10000)]' out/report.json)" '[[],true,true]'
}

# Each function's `unreachable` becomes the C that its number picks.
test_what_goes_wrong_on_a_board_costs_one_assertion() {
	local faults=('for (;;) __asm__ volatile("");' '*(volatile int *)0x70000000 = 1;' '__builtin_trap();'
		'instance->w2c_M0.data[65536] = 1;' 'instance->w2c_M0.data[-1] = 1;' '((void (*)(void))0x70000001)();'
		'RUIN_STACK; *(volatile int *)0x70000000 = 1;' '*(volatile int *)memcpy = 1;')
	local i cases=''
	{
		echo '(module (memory 1) (global $n (mut i32) (i32.const 0))'
		echo '(func (export "count") (result i32) (global.set $n (i32.add (global.get $n) (i32.const 1))) (global.get $n))'
		echo '(func (export "go") (param i32) (unreachable)))'
		for i in "${!faults[@]}"; do
			echo "(assert_trap (invoke \"go\" (i32.const $i)) \"unreachable\") (assert_return (invoke \"count\") (i32.const $((i + 1))))"
			cases+="case $i: ${faults[i]} return;"
		done
	} >a.wast
	cat >faults.h <<-END
		#ifdef __riscv
		#define RUIN_STACK __asm__ volatile("li sp, 64")
		#else
		#define RUIN_STACK __asm__ volatile("mov sp, %0" : : "r"(0x70000100))
		#endif
		#define FAULTS switch (w2c_p0) { $cases }
	END
	wrap_wasm2c "[[ \$PWD == */control/* ]] || sed -i '1i #include \"$PWD/faults.h\"
		s/^  UNREACHABLE;/FAULTS/' \"\$c\""
	exits 1 wastgate check a.wast SUT=wasm2c WASM2C=./compiler 'TARGET=thumb2 thumb2-m7 rv32' TIMEOUT=1
	equal "$(awk -F'\t' '$9 == "go" { print $6 }' out/verdicts.tsv | grep -oP 'got a \K\w+' | uniq -c | xargs)" \
		'1 hang 7 crash 1 hang 7 crash 1 hang 7 crash'
	equal "$(grep -cP '\t7\t.*past the end of memory' out/verdicts.tsv)" 3
	equal "$(awk -F'\t' '$9 == "count" { print $5 }' out/verdicts.tsv | uniq -c | xargs)" '24 pass'
}

test_a_module_too_large_for_the_board_is_unsupported() {
	printf '%s\n' '(module (memory 200) (func (export "f")))' '(invoke "f")' '(module (memory 100) (func (export "f")))' '(invoke "f")' \
		'(module (memory 100) (func (export "f")))' '(assert_return (invoke "f"))' >a.wast
	exits 1 wastgate check a.wast SUT=wasm2c TARGET=thumb2
	equal "$(not_passing) $(detail_at 1)" '1:unsupported 2:unsupported it needs more memory than the target has'
}

test_isolate_works_on_a_board() {
	exits 1 wastgate check "$ROOT/tests/cases/wrong/state-reset.wast" SUT=wasm2c 'TARGET=aarch64 rv32' ISOLATE=1
	equal "$(cut -f2- out/verdicts.tsv | sort | uniq -u)" ''
	lacks out/verdicts.tsv miscompile
}

test_any_command_that_relays_a_uart_can_be_the_runner() {
	write_sums a.wast
	cat >'my board' <<-'END'
		#!/bin/bash
		echo "booting $2" | tee -a boots
		qemu-system-arm -M mps2-an385 -display none -monitor none -serial stdio -kernel "$2" </dev/null |
			sed -u 's/^/[uart0] /; s/$/\r/'
	END
	chmod +x 'my board'
	exits 0 wastgate check a.wast SUT=wasm2c TARGET=thumb2 'RUNNER="./my board" --elf {} --quiet'
	equal "$(jq .executed out/report.json) $(wc -l <boots)" '4 2'
	exits 0 wastgate check a.wast SUT=wasm2c TARGET=rv32 'RUNNER=qemu-system-riscv32 -M virt -bios none -nographic -kernel'
	exits 2 wastgate check a.wast SUT=wasm2c TARGET=rv32 RUNNER=false
	holds stderr 'the runner did not start'
}

test_the_debug_command_stops_in_the_function() {
	write_sums a.wast && wrap_wasm2c "$BREAK_ADD"
	for target in aarch64 x86_64 thumb2 rv32; do
		exits 1 wastgate check a.wast SUT=wasm2c WASM2C=./compiler TARGET=$target
		exits 0 wastgate explain a.wast:4 REDUCE_TRIALS=0
		timeout 60 bash out/work/explain/debug -batch -ex 'info symbol $pc' -ex kill &>session || true
		grep -qE '^1\.\w*add\w* in section' session || fail "$target: $(<session)"
	done
}

test_a_wild_store_fails_its_action_on_every_kind_of_target() {
	# shellcheck source=tests/support/wild.sh
	. "$ROOT/tests/support/wild.sh"
	grade_wild_stores 'x86_64 thumb2 rv32'
}

test_one_thread_can_use_a_shared_memory() {
	needs TEST_WABT
	exits 0 wastgate check "$ROOT/tests/cases/threads" SUT=wasm2c 'TARGET=aarch64 thumb2' \
		"WASM2C=$TEST_WABT/bin/wasm2c" "WAT2WASM=$TEST_WABT/bin/wat2wasm"
	equal "$(cut -f5 out/verdicts.tsv | uniq -c | xargs)" '32 pass'
}
