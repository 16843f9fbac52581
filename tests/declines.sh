# shellcheck shell=bash disable=SC2016
# Only a refusal in words is a decline.

# outcome_of CODE [OPTION...]: what compile-each makes of a compiler that runs that shell code.
outcome_of() {
	compile-each "${@:2}" -- bash -c "$1" <<<m1 | cut -f3
}

test_a_compiler_that_breaks_has_not_declined() {
	local status message
	while IFS='|' read -r status message; do
		equal "$message: $(outcome_of "printf '%b' \"$message\" >&2; exit $status")" "$message: compiler-crash"
	done <<-'END'
		1|
		1| \n\n
		2|panic: runtime error: index out of range [3]\n\ngoroutine 1 [running]:\nmain.main()
		1|thread 'main' (77) panicked at src/main.rs:2:5:\nno
		1|Traceback (most recent call last):\n  File x\nKeyError: 3
		1|cc: x.c:3: main: Assertion 'x' failed.
		1|Exception in thread \"main\" java.lang.NullPointerException\n\tat A.main(A.java:3)
		1|TypeError: x is undefined\r\n    at f (/a/b.js:3:9)\r\n
		1|==12==ERROR: AddressSanitizer: heap-buffer-overflow
		0|x.c:3:9: runtime error: signed integer overflow
		1|error: out of memory
	END
	equal "$(outcome_of 'sh -c "kill -SEGV \$\$" || exit 1')" compiler-crash
}

test_a_refusal_in_words_is_a_decline_with_the_status_that_the_adapter_names() {
	equal "$(outcome_of 'echo "no export \"panic: x\"; data is out of memory bounds"; exit 3')" declined
	equal "$(outcome_of 'echo no; exit 3' --declines 1,3-4)" declined
	equal "$(outcome_of 'echo no; exit 2' --declines 1,3-4)" compiler-crash
	equal "$(outcome_of 'echo no; exit 255' --declines 255)" declined
	exits 2 compile-each --declines 0 -- true <<<m1
	holds stderr 'wants exit statuses from 1 to 255'
}

test_a_second_stage_declines_nothing() {
	echo '#include "b.h"' >m1.c && echo '}' >b.h
	echo '#include <lost.h>' >m2.c
	compile-each --second-stage -- clang -c {}.c <<<$'m1\nm2' >stdout
	equal "$(cut -f3 stdout | xargs)" 'compiler-crash unsupported'
	holds stdout 'exit status 1: error: extraneous closing brace'
}

test_a_tool_that_cannot_start_gives_no_verdict() {
	echo 'int f(void) { return 0; }' | clang -shared -x c - -o libgone.so
	echo 'int f(void); int main(void) { return f(); }' | clang -x c - -L. -lgone -o compiler
	exits 2 compile-each -- ./compiler <<<m1
	holds stderr './compiler could not start'
	exits 2 compile-each -- bash -c 'exec ./not-built' <<<m1
	holds stderr 'could not start'
}

test_the_command_and_the_whole_message_are_kept() {
	compile-each -- bash -c 'seq 1000 >&2; exit 1' "it's {}" <<<m1 >stdout
	IFS=$'\t' read -r module command message <.commands
	printf -v command %b "$command"
	equal "$module: $command" "m1: bash -c 'seq 1000 >&2; exit 1' 'it'\\''s m1'"
	equal "$(printf %b "$message")" "$(seq 1000)"
}

test_a_silent_exit_earns_no_pass_on_an_invalid_module() {
	write_sums a.wast
	echo '(assert_invalid (module (func (result i32))) "type mismatch")' >>a.wast
	printf '#!/bin/bash\n[[ $PWD == *.code ]] || exec wasm2c "$@"\nwasm2c "$@" &>/dev/null\n' >compiler && chmod +x compiler
	grade 1 check a.wast WASM2C=./compiler
	equal "$(not_passing)" 9:declined
	holds out/verdicts.tsv 'the compiler crashed: exit status 1, without a word'
}

test_a_want_of_memory_is_kept_only_if_it_is_past_our_own_limit() {
	export WASTGATE_TRANSIENT=$PWD/transient
	equal "$(outcome_of 'echo memory allocation of 3000000000 bytes failed; exit 1' --data-limit 2048)" compiler-crash
	[[ ! -e transient ]]
	equal "$(outcome_of 'echo memory allocation of 2000000000 bytes failed; exit 1' --data-limit 2048)" compiler-crash
	[[ -e transient ]]
}
