# shellcheck shell=bash disable=SC2016
# Lists of oracles, with real engines.

blames() {
	awk -F'\t' '$5 == "fail" { print $10 }' out/verdicts.tsv | xargs
}

use_engines() {
	needs TEST_CACHE TEST_WASM_TOOLS
	engines=(TARGET=x86_64 NODEJS_VERSION=26.10.0 "WASTGATE_CACHE=$TEST_CACHE" "WASM_TOOLS=$TEST_WASM_TOOLS")
}

test_v8_confirms_wasmtimes_bug_in_gc_and_is_suggested_for_it() {
	use_engines
	engines+=(SUT=wasmtime WASMTIME_VERSION=31.0.0)
	wastgate wasmtime "${engines[@]}"
	local script=$ROOT/tests/cases/engines/array-fill-count.wast
	exits 1 wastgate check "$script" "${engines[@]}" 'ORACLE=wasmtime wabt'
	equal "$(blames)" 'unconfirmed unconfirmed'
	holds stdout 'ORACLE="wasmtime wabt v8"'
	exits 1 wastgate check "$script" "${engines[@]}" 'ORACLE=wasmtime wabt v8'
	equal "$(blames)" 'miscompile miscompile'
	exits 2 wastgate check "$script" "${engines[@]}" ORACLE=wasmtime-noopt
	holds stderr 'cannot be the oracle for wasmtime'
}

test_the_oracles_that_are_suggested_lack_just_what_is_listed() {
	use_engines
	local name lacks
	while IFS=$'\t' read -r _ name _ _ lacks; do
		exits 0 wastgate check-expectations "$ROOT/mk/source/control.wast" "${engines[@]}" WASMTIME_VERSION=51.0.0 "ORACLE=$name"
		equal "$(record-field verdict "out/work/lanes/oracle.$name/features/verdicts" verdict export |
			awk '$1 != "pass" && $2 { sub(/:.*/, "", $2); print $2 }' | uniq | xargs)" "$lacks"
	done <"$ROOT/mk/sut/spare-oracles"
}

# The user's adapter `mine` is wasm2c's own runtime, whose modules are compiled beforehand.
write_faulty_oracle() {
	mkdir adapters
	cp -R "$ROOT/mk/sut/wasm2c" adapters
	wrap_wasm2c 'sed -i "s/i0 ^= /i0 |= /" "$c"'
	cat >adapters/mine.mk <<-'END'
		include home/mk/sut/wasm2c/wasm2c-rt.mk
		sut.engine := mine
	END
}

test_only_the_users_own_driver_is_believed_alone() {
	use_engines
	write_faulty_oracle
	engines+=(SUT=wasmtime WASMTIME_VERSION=51.0.0 ADAPTERS=adapters WASM2C=./compiler)
	cat >a.wast <<-'END'
		(module (func (export "f") (result i32) (i32.xor (i32.const 5) (i32.const 1))))
		(assert_return (invoke "f") (i32.const 5))
	END
	exits 1 wastgate check a.wast "${engines[@]}" ORACLE=mine
	holds stdout 'the oracle mine is believed alone'
	exits 1 wastgate check a.wast "${engines[@]}" ORACLE=wasm2c-rt
	equal "$(blames)" unconfirmed
}

test_a_hunt_with_a_bug_in_the_oracle_accuses_nobody() {
	use_engines
	printf '#!/bin/bash\nspectest-interp "$@" | sed -u "s/77) =>/78) =>/"\n' >faulty
	chmod +x faulty
	exits 1 wastgate hunt "${engines[@]}" SUT=wasmtime WASMTIME_VERSION=51.0.0 SPECTEST_INTERP=./faulty 'ORACLE=wabt v8' SEED=1 PROGRAMS=20
	holds stdout 'the oracles wabt and v8 disagree'
	equal "$(<out/findings.tsv)" ''
}
