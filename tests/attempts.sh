# shellcheck shell=bash disable=SC2016
# Crashes and hangs that do not repeat, and lanes whose traps cannot be relied on.

# write_flaky_compiler CONDITION STATEMENT: code runs that statement at the constant 7001, if the
# condition holds. The file `mark` is absent at first.
write_flaky_compiler() {
	cat >faults.sed <<-END
		1i #include <fcntl.h>\\n#include <stdlib.h>\\n#include <unistd.h>\\n#define MARK "$PWD/mark"
		s/7001u;/&if ($1) { close(creat(MARK, 0600)); $2; }/
	END
	wrap_wasm2c "sed -i -f $PWD/faults.sed \"\$c\""
	cat >a.wast <<-'END'
		(module (global $g (mut i32) (i32.const 0))
		  (func (export "f") (result i32) (global.set $g (i32.const 7001)) (global.get $g)))
		(assert_return (invoke "f") (i32.const 7001))
	END
}

check_flaky_code() {
	exits 1 wastgate check a.wast SUT=wasm2c-rt "TARGET=$(uname -m)" WASM2C=./compiler TIMEOUT=0.3
}

test_a_crash_or_hang_that_does_not_repeat_is_a_failure_that_blames_nobody() {
	local symptom statement
	while read -r symptom statement; do
		write_flaky_compiler 'unlink(MARK)' "$statement"
		check_flaky_code
		equal "$(not_passing)" 3:fail
		[[ $(detail_at 3) == "unconfirmed: expected i32:7001, got a $symptom"*'not again on another' ]]
		equal "$(record-field --number 2 verdict out/work/scripts/a_*/*.results/rows marks)" ---i
	done <<-'END'
		crash abort()
		hang for (volatile int i = 1; i;)
	END
}

test_code_that_crashes_now_and_then_gets_a_bounded_number_of_attempts() {
	write_flaky_compiler '({ static int calls; ++calls == 3 + getpid() % 5; })' \
		'FILE *log = fopen(MARK "s", "a"); fputc(10, log); fclose(log); abort()'
	sed -i '1s/$/\\n#include <stdio.h>/' faults.sed
	for _ in {1..60}; do tail -n 1 a.wast >>calls; done
	cat calls >>a.wast
	check_flaky_code
	(($(wc -l <marks) < 60))
}

test_a_lane_whose_trap_does_not_arrive_is_not_valid() {
	write_sums a.wast
	wrap_wasm2c 'sed -i "s/^ *UNREACHABLE;/*(volatile int *)16 = 1;/" "$c"'
	grade 2 check a.wast WASM2C=./compiler
	holds stderr 'wasm2c-aarch64: `unreachable` ends in a crash'
}

# write_trapping_driver UNREACHABLE DIVISION OTHER: its words for the control's traps, and for the argument 9.
write_trapping_driver() {
	mkdir -p adapters/words
	printf '%s\n' "sut.targets := $(uname -m)" 'sut.driver := bash $(adapter)/words/driver' >adapters/words.mk
	cat >adapters/words/driver <<-END
		while read -r tag verb instance rest; do
			case "\$verb \$instance \${rest##* }" in
			describe*) echo "\$tag ok jit words 1.0" ;;
			'call 4 0') echo "\$tag trap $1" ;;
			'call 6 0') echo "\$tag trap $2" ;;
			'call 1 9') echo "\$tag trap $3" ;;
			call*) echo "\$tag ok \${rest##* }" ;;
			*) echo "\$tag ok" ;;
			esac
		done
	END
}

test_words_that_are_no_kind_of_trap_match_none_unless_the_lane_names_no_kinds() {
	cat >a.wast <<-'END'
		(module (func (export "f") (param i32) (result i32) (unreachable)))
		(assert_trap (invoke "f" (i32.const 9)) "unreachable")
		(assert_trap (invoke "f" (i32.const 9)) "words of the script's own")
	END
	local lane=(a.wast SUT=words ADAPTERS=adapters "TARGET=$(uname -m)")
	write_trapping_driver unreachable 'integer divide by zero' 'out of fuel'
	exits 1 wastgate check "${lane[@]}"
	equal "$(not_passing)" 2:fail
	[[ $(detail_at 2) == 'unconfirmed: '*'got a trap (out of fuel)'* ]]
	write_trapping_driver oops oops oops
	exits 0 wastgate check "${lane[@]}"
}

test_flags_may_follow_the_emulator() {
	write_sums a.wast
	grade 0 check a.wast "QEMU=qemu-aarch64 -cpu cortex-a53"
	holds out/report.json 'qemu:cortex-a53'
	grade 2 check a.wast "QEMU=$(qemu_user aarch64) -cpu none-such"
	holds stderr none-such
	grade 2 check a.wast 'WASM2C=wasm2c --enable-all'
	holds stderr 'WASM2C names a program alone'
}
