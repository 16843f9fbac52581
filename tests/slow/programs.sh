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
	on_sound_lanes command.wasm
	holds out/programs/command.wast 'no%20file'
	holds out/programs/command.wast 'proc_exit(3)'
	equal "$(find . -name written)" ''
	# shellcheck disable=SC2016
	wrap_wasm2c 'sed -i s/7001u/7000u/ "$c"'
	grade 1 check command.wasm WASM2C=./compiler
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
	on_sound_lanes csmith-*.wasm
	wastgate check csmith-*.wasm 'SUT=synth synth-image' TARGET=thumb2 "SYNTH=$TEST_SYNTH" >stdout || (($? == 1))
	local lane
	for lane in synth-thumb2 synth-image-thumb2; do
		(($(awk -F'\t' -v lane=$lane '$1 == lane && $9 == "checksum" && $5 ~ /pass|fail/ { print $2 }' out/verdicts.tsv | sort -u | wc -l) >= 15))
	done
}
