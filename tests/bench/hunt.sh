# shellcheck shell=bash disable=SC2154,SC2016
# The hunt against the last release's, and against two outside generators.

# hunt_for_each_instruction SETTING...: sets `cpu` to microseconds. Releases differ in the size of their
# programs, so a script in the place of hunt-gen keeps what it prints, to be counted. One in the
# place of failure-list lists nothing, so that nothing is reduced.
hunt_for_each_instruction() {
	local script module instructions
	rm -rf counted generated && mkdir -p generated/modules && cp -R "$WASTGATE_BIN" counted
	printf '#!/bin/bash\nset -o pipefail\n%q "$@" | tee %q/$$.wast\n' "$WASTGATE_BIN/hunt-gen" "$PWD/generated" >counted/hunt-gen
	printf '#!/bin/bash\ncat >/dev/null\n' >counted/failure-list
	empty_out
	WASTGATE_BIN=$PWD/counted wastgate hunt SEED=1 "$@"
	for script in generated/*.wast; do
		counted/wast-split --modules generated/modules "$script" >/dev/null
	done
	instructions=$(for module in generated/modules/m*.wa*; do "$WASM_TOOLS" print "$module"; done | grep -c '^    *[a-z]')
	cpu=$(awk "BEGIN { print 1e6 * $cpu / $instructions }")
}

bench_hunt() {
	against_release "A hunt's microseconds for an instruction, wasmtime" 0.5 \
		hunt_for_each_instruction "${on_wasmtime[@]}" PROGRAMS=1000
	against_release "The same, synth's Thumb-2" 0.5 \
		hunt_for_each_instruction SUT=synth TARGET=thumb2 "SYNTH=$SYNTH" PROGRAMS=500
}

# On synth's Thumb-2, the outside generators' modules are graded as modules with no script, for as
# much processor time as the hunt's programs took, and then go to triage.

# It is spared what this lane declines.
smith() {
	"$WASM_TOOLS" smith "$1" -o "$2" --ensure-termination --canonicalize-nans true --export-everything true \
		--min-types 1 --min-funcs 4 --max-imports 0 --allow-start-export false --disallow-traps true \
		--max-memories 1 --max-memory32-bytes 131072 --max-tables 1 \
		--{simd,relaxed-simd,threads,memory64,exceptions,gc,tail-call,reference-types}-enabled=false \
		--{wide-arithmetic,extended-const,custom-page-sizes,bulk-memory}-enabled=false --allow-floats=false
}

ttf() {
	wasm-opt "$1" -ttf --denan -o "$2"
}

# write_modules GENERATOR FIRST: ten, from bytes that depend on the number alone.
write_modules() {
	local number
	rm -rf batch && mkdir batch
	for ((number = $2; number < $2 + 10; number++)); do
		openssl enc -aes-128-ctr -K "$(printf %032x "$number")" -iv "$(printf %032x 0)" -in <(head -c 3000 /dev/zero) -out bytes
		"$1" bytes "batch/$number.wasm" && "$WASM_TOOLS" validate "batch/$number.wasm" || rm -f "batch/$number.wasm"
	done 2>/dev/null
}

# write_batch GENERATOR FIRST: the same, timed.
write_batch() {
	export -f "${1?}" write_modules
	WASM_TOOLS=$WASM_TOOLS measure bash -c "write_modules $1 $2"
}

# findings_of GENERATOR SECONDS SETTING...: sets `found`.
findings_of() {
	local spent=0 first=0
	mkdir "$1"
	while awk "BEGIN { exit !($spent < $2) }"; do
		write_batch "$1" $first && spent="$spent + $cpu"
		# With the script, a batch that is all declined is still a valid run.
		check batch/*.wasm "$root/mk/source/control.wast" "${@:3}" && spent="$spent + $cpu"
		cp out/programs/* "$1"
		((first += 10))
	done
	check "./$1" "${@:3}"
	wastgate triage
	found=$(wc -l <out/findings.tsv)
}

# write_timed PROGRAM COPY: a script in its place, which adds the processor time of each run to the file `spent`.
write_timed() {
	printf '#!/bin/bash\n%q "$@"; status=$?\ntimes >>%q\nexit $status\n' "$1" "$PWD/spent" >"$2"
	chmod +x "$2"
}

bench_generators() {
	local lane=(SUT=synth TARGET=thumb2 "SYNTH=$SYNTH") programs=(SEED=1 PROGRAMS=300) ours seconds generator
	# The emulator is killed when it has answered, so only its parent can tell its time.
	cp -R "$WASTGATE_BIN" timed
	write_timed "$SYNTH" timed/synth && write_timed "$WASTGATE_BIN/jit-exec" timed/jit-exec
	empty_out
	WASTGATE_BIN=$PWD/timed wastgate hunt "${lane[@]}" "${programs[@]}" SYNTH=timed/synth SUT_DEPS=timed/synth
	ours=$(wc -l <out/findings.tsv)
	row 'In a hunt, the time of the compiler and of running its code / all' \
		"$(tr ms '  ' <spent | awk 'NR % 2 == 0 { sum += 60 * ($1 + $3) + $2 + $4 } END { print sum }')" "$cpu" 'at least 0.25'

	# With one trial, nothing is reduced.
	empty_out
	wastgate hunt "${lane[@]}" "${programs[@]}" REDUCE_TRIALS=1
	seconds=$cpu
	for generator in smith ttf; do
		findings_of $generator "$seconds" "${lane[@]}"
		row "Findings of the hunt / of $generator, or 1, in $seconds s of processor time" "$ours" "$((found ? found : 1))" 'at least 2'
	done
}
