# shellcheck shell=bash disable=SC2016

# Writes ./suite, where a script that crashes, one that hangs and one that stores wildly are among
# enough sound ones to share their jobs, and the settings of a compiler that makes them do so.
write_mixed_company() {
	local name
	mkdir suite
	for name in crash hang wild sound-{1..15}; do
		printf '%s\n' "(module (global (mut i32) (i32.const 0)) (func (export \"$name\") (result i32) (i32.const 4242)))" \
			"(assert_return (invoke \"$name\") (i32.const 4242))" >"suite/$name.wast"
	done
	wrap_wasm2c 'case $PWD in
		*/crash_*) fault="*(volatile int *)8 = 0;" ;;
		*/hang_*) fault="for (;;) __asm__ volatile(\"\");" ;;
		*/wild_*) fault="memset(instance + 1, 1, 64);" ;;
		esac
		sed -i "s/= 4242u;/& ${fault-}/" "$c"'
	printf '%s\n' 'WASM2C = ./compiler' 'SUT_DEPS = compiler' 'TARGET = x86_64' 'TIMEOUT = 0.5' >wastgate.mk
}
