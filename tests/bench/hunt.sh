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

# It is spared what synth's Thumb-2 declines.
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

# write_timed PROGRAM COPY: a script in its place, which adds the processor time of each run to the file `spent`.
write_timed() {
	printf '#!/bin/bash\n%q "$@"; status=$?\ntimes >>%q\nexit $status\n' "$1" "$PWD/spent" >"$2"
	chmod +x "$2"
}

bench_generators() {
	local lane=(SUT=synth TARGET=thumb2 "SYNTH=$SYNTH") ours seconds generator
	# The emulator is killed when it has answered, so only its parent can tell its time.
	cp -R "$WASTGATE_BIN" timed
	write_timed "$SYNTH" timed/synth && write_timed "$WASTGATE_BIN/jit-exec" timed/jit-exec
	empty_out
	WASTGATE_BIN=$PWD/timed wastgate hunt "${lane[@]}" SEED=1 PROGRAMS=300 SYNTH=timed/synth SUT_DEPS=timed/synth
	ours=$(wc -l <out/findings.tsv)
	row 'In a hunt, the time of the compiler and of running its code / all' \
		"$(tr ms '  ' <spent | awk 'NR % 2 == 0 { sum += 60 * ($1 + $3) + $2 + $4 } END { print sum }')" "$cpu" 'at least 0.25'

	seconds=$(awk '{ sum += $2 } END { print int(sum / 1000) + 1 }' out/work/hunt/rounds)
	for generator in smith ttf; do
		empty_out
		may_be_invalid=yes with_generator $generator wastgate hunt "${lane[@]}" "HUNT_SECONDS=$seconds"
		row "Findings of the hunt / of $generator, or 1, in $seconds s" "$ours" \
			"$(awk 'END { print NR ? NR : 1 }' <(cat out/findings.tsv 2>/dev/null))" 'at least 2'
		print_throughput out
	done
}
