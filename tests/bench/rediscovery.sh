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

# set_lane RELEASE: sets `in_lane`.
set_lane() {
	local oracle=('ORACLE=wabt wasmtime' WASMTIME_VERSION=51.0.0)
	[[ $sut != wasmtime* ]] || oracle=('ORACLE=wabt v8-liftoff')
	in_lane=(-j1 "SUT=$sut" TARGET=x86_64 "$1" "${oracle[@]}" "WASM_TOOLS=$WASM_TOOLS" "WASTGATE_CACHE=$cache" NODEJS_VERSION=26.10.0)
}

# places_that VERDICT RELEASE: among the scripts in `found`. With the control, a run that is all declined is still valid.
places_that() {
	set_lane "$2"
	wastgate check "${in_lane[@]}" "OUT=$1" found "$root/mk/source/control.wast"
	awk -F'\t' -v verdict="$1" '$5 == verdict && (verdict == "pass" || $6 ~ /^miscompile/) { print $2, $3 }' "$1/verdicts.tsv"
}

# Whether a finding that has not been tried yet tells the releases apart.
has_found_pair() {
	local script digest
	rm -rf found && mkdir -p found tried
	while read -r script; do
		digest=$(cksum <"$script" | tr -d ' ')
		[[ -e tried/$digest ]] || tee "tried/$digest" <"$script" >"found/$digest.wast"
	done < <(find hunting/out/{findings,work/unfinished} -name '*.wast' ! -path '*/unsorted/*' 2>/dev/null)
	compgen -G 'found/*' >/dev/null && places_that fail "$wrong" | grep . >failing &&
		places_that pass "$right" | grep -Fxf failing >/dev/null
}

# hunt_until_found SECONDS: watches one hunt, and sets `is_found` and `spent`. The time is by the clock, and includes
# reductions and the watching.
hunt_until_found() {
	local began=$SECONDS hunter is_over=''
	rm -rf hunting tried && mkdir hunting
	set_lane "$wrong"
	timeout "$1" env -i PATH="$PATH" HOME="$HOME" WASTGATE_BIN="$WASTGATE_BIN" "$root/mk/front/wastgate" hunt "${in_lane[@]}" \
		OUT=hunting/out "HUNT_SECONDS=$1" &>hunting/log &
	hunter=$! is_found=''
	until [[ $is_found || $is_over ]]; do
		sleep 1
		kill -0 $hunter 2>/dev/null || is_over=yes
		spent=$((SECONDS - began))
		! WASTGATE_BIN=$own_bin has_found_pair || is_found=found
	done
	kill $hunter 2>/dev/null || true
	wait $hunter || (($? != 2)) || cat hunting/log >&2
}

# Each uses all the features that the lane and an oracle can run, as a hunt does. One more would have its modules declined.
smith_with_all() {
	"$WASM_TOOLS" smith "$1" -o "$2" --ensure-termination --canonicalize-nans true --export-everything true \
		--min-types 1 --min-funcs 4 --max-imports 0 --allow-start-export false --max-memory{32,64}-bytes=131072 \
		--{custom-page-sizes,relaxed-simd}-enabled=false --max-tables 3 --max-table-elements 100 --limit-arrays-in-const-exprs true \
		--max-memories "$(if_offered multi-memory 3 1)" \
		--gc-enabled "$(if_offered gc true false)" --exceptions-enabled "$(if_offered try-table true false)" \
		--tail-call-enabled "$(if_offered tail-call true false)" --memory64-enabled "$(if_offered table64 true false)" \
		--threads-enabled "$(if_offered threads true false)" --extended-const-enabled "$(if_offered extended-const true false)" \
		--wide-arithmetic-enabled "$(if_offered wide-arithmetic true false)"
}

# shellcheck disable=SC2046
ttf_with_all() {
	wasm-opt "$1" -ttf --denan --translate-to-exnref -o "$2" \
		--enable-{simd,bulk-memory,reference-types,multivalue,nontrapping-float-to-int} \
		$(if_offered gc --enable-gc) $(if_offered try-table --enable-exception-handling) $(if_offered tail-call --enable-tail-call) \
		$(if_offered table64 --enable-memory64) $(if_offered multi-memory --enable-multimemory) \
		$(if_offered threads --enable-threads) $(if_offered extended-const --enable-extended-const)
}

# Everything runs on one core, so that the clock is a bound on the processor time.
bench_rediscovery() {
	local sut wrong right is_found spent limit generator in_lane own_bin=$WASTGATE_BIN
	local -A pairs_found=([hunt]=0 [smith_with_all]=0 [ttf_with_all]=0)
	taskset -cp $(($(nproc --all) - 1)) $$ >/dev/null
	while read -r sut wrong right <&3; do
		limit=${HUNT_LIMIT:-600}
		for generator in ${GENERATORS:-hunt smith_with_all ttf_with_all}; do
			with_generator "$generator" hunt_until_found "$limit"
			[[ $generator != hunt ]] || limit=$spent
			[[ ! $is_found ]] || ((++pairs_found[$generator]))
			printf '%-16s %-26s %-15s %-6s %4d s ' "$sut" "$wrong" "$generator" "$is_found" "$spent"
			print_throughput hunting/out
		done
	done 3< <(published_pairs | grep -E "${PAIRS:-.}")
	row 'Pairs that a hunt finds' "${pairs_found[hunt]}" 1 'at least 8'
	row "Pairs that 'wasm-tools smith' finds / a hunt" "${pairs_found[smith_with_all]}" "${pairs_found[hunt]}" 'at most 0.5'
	row "Pairs that 'wasm-opt -ttf' finds / a hunt" "${pairs_found[ttf_with_all]}" "${pairs_found[hunt]}" 'at most 0.5'
}
