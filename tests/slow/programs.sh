# shellcheck shell=bash
# Real programs, built here from distribution packages.

compile() {
	clang --target=wasm32-wasi -O2 -w -Wl,--strip-all "$@"
}

# on_sound_lanes FILE...
on_sound_lanes() {
	needs TEST_WASMTIME
	exits 0 wastgate check "$@" 'SUT=wasm2c wasmtime' TARGET=x86_64 "WASMTIME_LIB=$TEST_WASMTIME"
	equal "$(jq -c '.totals | [.fail, .declined, .unsupported, .skipped]' out/report.json)" '[0,0,0,0]'
}

test_library_code_is_mostly_reached() {
	compile -mexec-model=reactor "$ROOT/tests/cases/programs/library.c" -o library.wasm
	on_sound_lanes library.wasm
	(($(sed -n 's/.* and reached \([0-9]*\)% of it.*/\1/p' stdout) >= 70))
}

test_a_wasi_command_has_its_output_and_status_compared_and_reaches_no_file() {
	compile "$ROOT/tests/cases/programs/command.c" -o command.wasm
	on_sound_lanes command.wasm REACH=0
	holds out/programs/command.wast 'no%20file'
	holds out/programs/command.wast 'proc_exit(3)'
	equal "$(find . -name written)" ''
	# shellcheck disable=SC2016
	wrap_wasm2c 'sed -i s/7001u/7000u/ "$c"'
	grade 1 check command.wasm WASM2C=./compiler REACH=0
	holds stdout 'miscompile: expected output:'
}

# With no C library, as firmware is built. Its one export gives the checksum.
write_csmith_programs() {
	local seed
	for seed in {1..20}; do
		csmith --seed "$seed" --no-argc --no-longlong --no-math64 --max-funcs 4 | sed 's/^int main (void)/int checksum(void)/' >"$seed.c"
		compile -nostdlib -I/usr/include/csmith -include "$ROOT/tests/cases/programs/csmith-platform.h" "$seed.c" \
			-Wl,--no-entry,--export=checksum,-z,stack-size=8192 -lc -o "csmith-$seed.wasm"
	done
}

test_csmith_programs_run_on_engines_and_on_synth() {
	needs TEST_SYNTH
	write_csmith_programs
	on_sound_lanes csmith-*.wasm REACH=0
	wastgate check csmith-*.wasm 'SUT=synth synth-image' TARGET=thumb2 "SYNTH=$TEST_SYNTH" >stdout || (($? == 1))
	local lane
	for lane in synth-thumb2 synth-image-thumb2; do
		(($(awk -F'\t' -v lane=$lane '$1 == lane && $9 == "checksum" && $5 ~ /pass|fail/ { print $2 }' out/verdicts.tsv | sort -u | wc -l) >= 15))
	done
}

# on_wasmtime STATUS ARGUMENT...
on_wasmtime() {
	needs TEST_WASMTIME
	exits "$1" wastgate check SUT=wasmtime TARGET=x86_64 "WASMTIME_LIB=$TEST_WASMTIME" "${@:2}"
}

test_memories_may_be_several_shared_or_of_64_bits() {
	local kind address
	while read -r kind address; do
		echo "(module (memory ${kind//_/ }) (memory \$other 1)
		  (func (export \"put\") (param $address) (i32.store8 ($address.const 9) (i32.load8_u (local.get 0)))))" >"$kind.wat"
	done <<-'END'
		1 i32
		1_2_shared i32
		i64_1 i64
	END
	on_wasmtime 0 ./*.wat
	equal "$(not_passing)" ''
	equal "$(grep -l 'memory:0x9=' out/programs/*.wast | wc -l)" 3
	holds out/report.txt 'only the first of its 2 memories is compared'
}

test_a_compiling_oracle_makes_up_the_same_calls() {
	needs TEST_WASMTIME
	compile -mexec-model=reactor "$ROOT/tests/cases/programs/library.c" -o library.wasm
	grade 0 check library.wasm TARGET=x86_64
	cp out/programs/library.wast by-wabt.wast
	# shellcheck disable=SC2016
	printf '#!/bin/bash\n[[ ${!#} == --* ]] || echo >>%q\nexec spectest-interp "$@"\n' "$PWD/runs" >interpreter
	chmod +x interpreter
	grade 0 check library.wasm TARGET=x86_64 'ORACLE=wabt wasmtime' "WASMTIME_LIB=$TEST_WASMTIME" SPECTEST_INTERP=./interpreter
	cmp by-wabt.wast out/programs/library.wast
	(($(wc -l <runs) < 10))
}

test_calls_that_change_much_memory_are_not_each_looked_at() {
	echo '(module (memory 16) (func (export "clear") (param i32) (memory.fill (i32.const 0) (local.get 0) (i32.const 1000000))))' >a.wat
	on_wasmtime 0 a.wat
	(($(grep -c '(effects' out/programs/a.wast) < 12))
	holds stdout 'compared only once in'
	tail -n 1 out/programs/a.wast | grep -q '(effects'
}

test_a_recording_too_long_for_the_oracle_is_measured_in_the_lane_or_in_part() {
	cat >long.wat <<-'END'
		(module (import "env" "tick" (func $tick)) (func $late)
		  (func (export "run") (local $turns i32)
		    (call $tick)
		    (loop (br_if 0 (i32.lt_u (local.tee $turns (i32.add (local.get $turns) (i32.const 1))) (i32.const 50000000))))
		    (call $tick) (call $late)))
	END
	wat2wasm long.wat
	cat >long.wast <<-'END'
		(recording)
		(module $module file "long.wasm")
		(assert_import (invoke $module "run") "env" "tick")
		(assert_import (resume) "env" "tick")
		(assert_return (resume))
	END
	on_wasmtime 0 long.wast 'SUT=wasm2c wasmtime'
	equal "$(jq -c '.modules[0].lanes | map([.reached, .gap])' out/report.json)" \
		'[[[0,1],"only the calls before line 4 could be measured"],[[1,3],""]]'
}

test_a_loop_that_is_only_long_is_run_to_its_end() {
	cat >a.wat <<-'END'
		(module (func (export "f") (param i32) (result i32) (local $turns i32)
		  (loop (br_if 0 (i32.lt_u (local.tee $turns (i32.add (local.get $turns) (i32.const 1))) (i32.const 30000))))
		  (local.get 0)))
	END
	grade 0 check a.wat
	holds stdout 'reached 100% of it'
}

test_references_are_made_up_too() {
	cat >a.wat <<-'END'
		(module (table $kept 1 externref)
		  (func (export "swap") (param externref funcref) (result externref) (table.get $kept (i32.const 0))
		    (if (i32.eqz (ref.is_null (local.get 0))) (then (table.set $kept (i32.const 0) (local.get 0))))))
	END
	grade 0 check a.wat
	holds out/programs/a.wast '(invoke "swap" (ref.null extern) (ref.null func)) (ref.extern '
	holds stdout 'reached 100% of it'
}
