# shellcheck shell=bash disable=SC2016
# Compilers and code that misbehave each get the right verdict, and cost nothing else.

# Each argument is what the toy's wrapper does to one module. The last module is left alone.
grade_with_toy_that() {
	local i
	{
		echo '#!/bin/bash'
		echo "$ROOT/tests/adapters/toy/toycc \"\$@\" && [[ \$# == 2 ]] || exit"
		echo 'case $(wasm2wat "$1") in'
		for ((i = 1; i <= $#; i++)); do echo "*'const $i)'*) ${!i} ;;"; done
		echo 'esac'
	} >compiler
	chmod +x compiler
	for ((i = 1; i <= $# + 1; i++)); do
		echo "(module (func (export \"f\") (result i32) (i32.const $i))) (assert_return (invoke \"f\") (i32.const $i))"
	done >a.wast
	grade 1 check a.wast SUT=toy "ADAPTERS=$ROOT/tests/adapters" TOYCC=./compiler COMPILE_TIMEOUT=1.5
	no_process_is_left
}

test_compilers_that_misbehave() {
	grade_with_toy_that 'setsid sleep 100 & while :; do :; done' 'yes' 'rm "$2"' 'truncate -s 200 "$2"' \
		'clang --target=riscv32 -c -x c /dev/null -o "$2"' 'echo junk >"$2"' 'exit 3'
	equal "$(awk -F'\t' '$4 != "module" { print $5 ": " $6 }' out/verdicts.tsv | sed 's/ (module at.*//')" "$(
		cat <<-'END'
			declined: the compiler crashed: did not end in 1.5 s
			declined: the compiler crashed: printed more than 16 MiB
			declined: the compiler crashed: it reported success, but its object is unusable: there is none
			declined: the compiler crashed: it reported success, but its object is unusable: it is truncated
			declined: the compiler crashed: it reported success, but its object is unusable: it is for another machine
			declined: the compiler crashed: it reported success, but its object is unusable: it is not an ELF file
			declined: the compiler crashed: exit status 3, without a word
			pass: 
		END
	)"
}

test_an_object_that_cannot_be_linked_costs_only_itself() {
	grade_with_toy_that 'echo "f0: adr x0, far; .bss; .zero 1 << 22; far:" | clang --target=aarch64-linux-gnu -c -x assembler - -o "$2"'
	equal "$(not_passing)" '1:unsupported 1:unsupported'
	holds out/verdicts.tsv 'it cannot be linked: relocation'
}

test_c_that_is_missing_or_broken_is_the_compilers_fault() {
	write_sums a.wast
	for damage in 'rm "$c"' 'echo "}" >>"$c"'; do
		wrap_wasm2c "! grep -q spare \"\$c\" || $damage"
		grade 1 check a.wast WASM2C=./compiler
		equal "$(not_passing)" '7:declined 8:declined'
		holds out/verdicts.tsv 'the compiler crashed: the C compiler rejects its C'
	done
}

test_code_that_misbehaves() {
	local code expected='' outcome
	while IFS='|' read -r code outcome; do
		echo "(module (func (export \"asm: $code\") (result i32) (i32.const 0))) (assert_return (invoke \"asm: $code\") (i32.const 0))"
		expected+=${outcome:+miscompile: expected i32:0, got $outcome}.
	done >a.wast <<-'END'
		b .|a hang (it did not end in time)
		1: stp x0, x0, [sp, -16]!; b 1b|a trap (call stack exhausted)
		mov x1, 64; str x0, [x1]|a crash (an access to forbidden memory)
		adr x1, .; str x0, [x1]|a crash (an access to forbidden memory)
		mov x1, 0x5ff00000; str x0, [x1]|a crash (an access to forbidden memory)
		udf 0|a crash (an illegal instruction)
		mov x30, 64|a crash (a jump to where there is no code)
		mov x1, 64; mov sp, x1|a broken calling convention (it did not restore the stack pointer)
		mov x1, 64; mov sp, x1; str x0, [sp]|a crash (an access to forbidden memory)
		mov x19, 0|a broken calling convention (it did not preserve x19)
		movi d9, 0|a broken calling convention (it did not preserve d9)
		mov x1, 0xc00000; msr fpcr, x1|a broken calling convention (it changed the floating-point mode)
		mov x8, 93; svc 0|a crash (it ended the run: exit status 0)
		mov w0, w5|i32:3047547668
		ldr w0, [sp, -256]|i32:3047547648
		mov x0, 1; adr x1, .; mov x2, 40; mov x8, 64; svc 0; mov x0, 0|
		mov x0, 63; adr x1, .; mov x2, 40; mov x8, 64; svc 0; mov x0, 0|
		nop|
	END
	for isolate in 0 1; do
		grade 1 check a.wast SUT=toy "ADAPTERS=$ROOT/tests/adapters" "TOYCC=$ROOT/tests/adapters/toy/toycc" TIMEOUT=0.4 ISOLATE=$isolate
		equal "$(awk -F'\t' '$4 != "module" { print $6 }' out/verdicts.tsv)" "$(tr . '\n' <<<"$expected")"
		no_process_is_left
	done
}

test_a_stray_fault_is_no_trap_and_state_is_restored_after_it() {
	cat >a.wast <<-'END'
		(module (memory 1)
		  (func (export "put") (param i32) (i32.store (i32.const 0) (local.get 0)))
		  (func (export "take") (result i32) (i32.load (i32.const 0)))
		  (func (export "stop") (i32.store (i32.const 0) (i32.const 9)) (unreachable)))
		(invoke "put" (i32.const 5))
		(assert_trap (invoke "stop") "unreachable")
		(assert_return (invoke "take") (i32.const 5))
		(assert_return (invoke "take") (i32.const 9))
	END
	for crash in '*(volatile int *)8 = 0' '__builtin_trap()' 'exit(0)'; do
		wrap_wasm2c "[[ \$PWD == */control/* ]] || sed -i 's/^  UNREACHABLE;/$crash;/' \"\$c\""
		grade 1 check a.wast WASM2C=./compiler
		equal "$(not_passing)" '6:fail 8:skipped'
		equal "$(detail_at 8)" 'not compared: an earlier step left other state, in which the oracle gives the same (line 6 crashed)'
	done
}

test_a_busy_machine_is_not_a_hang() {
	write_sums a.wast
	# Its answers stall after the runner has started, on the first attempt only.
	cat >qemu <<-END
		#!/bin/bash
		[[ \$1 != --version && \$PWD == */a_* ]] && mkdir $PWD/stalled 2>/dev/null || exec $(qemu_user aarch64) "\$@"
		$(qemu_user aarch64) "\$@" | { read -r ready && echo "\$ready" && sleep 60; }
	END
	chmod +x qemu
	grade 0 check a.wast QEMU=./qemu TIMEOUT=0.3
	[[ -d stalled && ! $(not_passing) ]]
}

test_a_wrapper_that_hangs_when_asked_its_version_is_ended_whole() {
	write_sums a.wast
	wrap_wasm2c && sed -i "1a [[ \$1 != --version ]] || $(linger 30)" compiler
	grade 0 check a.wast WASM2C=./compiler
	nothing_lingered
}
