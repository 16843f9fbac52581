# shellcheck shell=bash disable=SC2154,SC2016
# How soon a hunt finds each of nine published bugs, and whether two outside generators do in as much time.
# A pair of releases is found when some script fails on the first and passes on the second.

# Each is a lane, its setting, and the wrong and the right release. No release has mended the last.
published_pairs() {
	cat <<-END
		wasmtime WASMTIME_VERSION=38.0.0 WASMTIME_VERSION=39.0.0
		wasmtime WASMTIME_VERSION=0.38.0 WASMTIME_VERSION=0.39.1
		wasmtime-noopt WASMTIME_VERSION=39.0.0 WASMTIME_VERSION=41.0.0
		wasmtime WASMTIME_VERSION=31.0.0 WASMTIME_VERSION=32.0.0
		wazero WAZERO_VERSION=v1.7.3 WAZERO_VERSION=v1.8.0
		wazero WAZERO_VERSION=v1.11.0 WAZERO_VERSION=v1.12.0
		wasm-opt BINARYEN_VERSION=120.0.0 BINARYEN_VERSION=123.0.0
		wasm-opt BINARYEN_VERSION=124.0.0 BINARYEN_VERSION=125.0.0
	END
	[[ ! ${WAZERO_MENDED-} ]] || echo "wazero WAZERO_VERSION=v1.12.0 WAZERO=$WAZERO_MENDED"
}

# in_lane GOAL OUT RELEASE [ARGUMENT...]
in_lane() {
	local oracle=('ORACLE=wabt wasmtime' WASMTIME_VERSION=51.0.0)
	[[ $sut != wasmtime* ]] || oracle=('ORACLE=wabt v8-liftoff')
	wastgate "$1" -j1 "SUT=$sut" TARGET=x86_64 "OUT=$2" "$3" "${oracle[@]}" "WASM_TOOLS=$WASM_TOOLS" \
		"WASTGATE_CACHE=$cache" NODEJS_VERSION=26.10.0 "${@:4}"
}

# tells_apart SCRIPT...: sets `is_found`, and `cpu` to the time of the check on the wrong release.
# With the control, a batch that is all declined is still a valid run.
tells_apart() {
	in_lane check wrong "$wrong" "$@" "$root/mk/source/control.wast"
	local spent=$cpu
	if awk -F'\t' '$5 == "fail" && $6 ~ /^miscompile/ { print $2, $3 }' wrong/verdicts.tsv 2>/dev/null | grep . >failing; then
		in_lane check right "$right" "$@" "$root/mk/source/control.wast"
		! awk -F'\t' '$5 == "pass" { print $2, $3 }' right/verdicts.tsv | grep -Fxf failing >/dev/null || is_found=yes
	fi
	cpu=$spent
}

# Hunts of growing length, each with a seed of its own, take the place of one that would be watched.
# Each is stopped after a minute of reducing, and what it has found by then counts.
hunt_until_found() {
	local seconds=10 findings
	while has_time_left "${HUNT_LIMIT:-600}"; do
		most_seconds=$((seconds + 60)) in_lane hunt hunting "$wrong" "HUNT_SECONDS=$seconds"
		# The processor time of one that was stopped is not known, so it is charged by the clock.
		spent=$(awk "BEGIN { print $spent + ($wall < $seconds + 60 ? $cpu : $wall) }")
		mapfile -t findings < <(find hunting/{findings,work/unfinished} -name '*.wast' ! -path '*/unsorted/*' ! -path '*/earlier/*' 2>/dev/null)
		((${#findings[@]} == 0)) || tells_apart "${findings[@]}"
		seconds=$((seconds < 80 ? 2 * seconds : seconds))
	done
}

# Each leaves out only the proposals that are not in WebAssembly 3.0, and relaxed vectors.
smith_with_all() {
	"$WASM_TOOLS" smith "$1" -o "$2" --ensure-termination --canonicalize-nans true --export-everything true \
		--min-types 1 --min-funcs 4 --max-imports 0 --allow-start-export false --max-memory{32,64}-bytes=131072 \
		--{wide-arithmetic,custom-page-sizes,relaxed-simd}-enabled=false
}

ttf_with_all() {
	wasm-opt "$1" -ttf --denan --all-features --disable-{strings,shared-everything,fp16,typed-continuations,relaxed-simd} -o "$2"
}

has_time_left() {
	[[ ! $is_found ]] && awk "BEGIN { exit !($spent < $1) }"
}

# generate_until_found GENERATOR SECONDS. Each module has a check to itself, since one that traps as
# it starts makes the check invalid.
generate_until_found() {
	local first=$((RANDOM * 1000)) module
	while has_time_left "$2"; do
		write_batch "$1" $first
		spent=$(awk "BEGIN { print $spent + $cpu }")
		for module in batch/*.wasm; do
			has_time_left "$2" || break
			may_be_invalid=yes tells_apart "$module"
			spent=$(awk "BEGIN { print $spent + $cpu }")
		done
		((first += 10))
	done
}

bench_rediscovery() {
	local sut wrong right is_found spent generator ours
	local -A pairs_found=([hunt]=0 [smith_with_all]=0 [ttf_with_all]=0)
	while read -r sut wrong right <&3; do
		for generator in ${GENERATORS:-hunt smith_with_all ttf_with_all}; do
			is_found='' spent=0
			rm -rf hunting
			if [[ $generator == hunt ]]; then hunt_until_found && ours=$spent; else generate_until_found "$generator" "$ours"; fi
			[[ ! $is_found ]] || ((++pairs_found[$generator]))
			printf '%-16s %-26s %-15s %-9s %6.0f s\n' "$sut" "$wrong" "$generator" "${is_found:+found}" "$spent"
		done
	done 3< <(published_pairs | grep -E "${PAIRS:-.}")
	row 'Pairs that a hunt finds' "${pairs_found[hunt]}" 1 'at least 8'
	row "Pairs that 'wasm-tools smith' finds / a hunt" "${pairs_found[smith_with_all]}" "${pairs_found[hunt]}" 'at most 0.5'
	row "Pairs that 'wasm-opt -ttf' finds / a hunt" "${pairs_found[ttf_with_all]}" "${pairs_found[hunt]}" 'at most 0.5'
}
