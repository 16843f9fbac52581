# shellcheck shell=bash disable=SC2016

# write_member NAME NUMBER: a script whose function returns that. Those that misbehave have longer names
# for it, and so come first in their jobs.
write_member() {
	local export=f
	(($2 > 200)) || export=misbehaves
	printf '%s\n' "(module (global (mut i32) (i32.const 0)) (func (export \"$export\") (result i32) (i32.const $2)))" \
		"(assert_return (invoke \"$export\") (i32.const $2))" >"suite/$1.wast"
}

# Writes ./suite, where a script that crashes, one that hangs and one that stores wildly are among
# enough sound ones to travel in company, and the settings of a compiler that makes them do so.
# 104 changes the process's umask, which the sound ones return, and 105 is wrong if it can remove ./fail-once.
write_mixed_company() {
	local number
	mkdir suite
	write_member crash 101 && write_member hang 102 && write_member wild 103
	for number in {1..40}; do write_member "sound-$number" $((200 + number)); done
	cat >bugs.sed <<-END
		1i static long call(long number, long argument) { __asm__ volatile("syscall" : "+a"(number) : "D"(argument) : "rcx", "r11", "memory"); return number; }
		s/= 101u;/& *(volatile int *)8 = 0;/
		s/= 102u;/& for (;;) __asm__ volatile("");/
		s/= 103u;/& memset(instance + 1, 1, 64);/
		s/= 104u;/& call(95, 0123);/
		s|= 105u;|= 105u + !call(87, (long)"$PWD/fail-once");|
		s/= \(2[0-9][0-9]u\);/= \1 + (call(95, 022) == 0123);/
	END
	wrap_wasm2c "sed -i -f $(printf %q "$PWD/bugs.sed") \"\$c\""
	printf '%s\n' 'WASM2C = ./compiler' 'SUT_DEPS = compiler' 'TARGET = x86_64' 'TIMEOUT = 0.5' >wastgate.mk
}
