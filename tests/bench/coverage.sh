# shellcheck shell=bash disable=SC2154
# How much of WebAssembly, and of one compiler, a hunt's programs reach.

# shellcheck source=tests/support/census.sh
. "$root/tests/support/census.sh"

bench_instructions() {
	ROOT=$root PATH=$WASTGATE_BIN:$PATH take_census "$cache" "$WASM_TOOLS"
	row "The table's instructions that a hunt runs, but for relaxed and legacy ones" \
		"$(join wanted ran | wc -l)" "$(wc -l <wanted)" 'all'
}

# The driver is built to count statements, and is asked to compile the modules of 3,000 programs.
bench_coverage() {
	local engine=github.com/tetratelabs/wazero/internal/engine/wazevo lane=out/work/lanes/wazero-x86_64 part
	empty_out
	GOFLAGS="-cover -coverpkg=driver,$engine/..." \
		wastgate hunt SUT=wazero TARGET=x86_64 WAZERO_VERSION=v1.12.0 PROGRAMS=1 SEED=1 'ORACLE=wabt v8' NODEJS_VERSION=26.10.0 \
		"WASM_TOOLS=$WASM_TOOLS" "WASTGATE_CACHE=$cache"
	mkdir -p covered/{modules,counts}
	"$WASTGATE_BIN/hunt-gen" --seed 1 --first 0 --count 3000 --proposals out/work/hunt/wazero-x86_64.proposals |
		"$WASTGATE_BIN/wast-split" --modules covered/modules >/dev/null
	find covered/modules -name '*.wasm' -printf '1 compile %p\n' >covered/requests
	# A module on which it crashes or hangs loses only the counts of its own part.
	split -l 25 covered/requests covered/part-
	for part in covered/part-*; do
		GOCOVERDIR=covered/counts timeout 10 $lane/prepared/driver WithCloseOnContextDone <"$part" &>/dev/null || true
	done
	go tool covdata textfmt -i covered/counts -o "${COVERAGE_PROFILE:-covered/profile}"
	for part in frontend backend/isa/amd64; do
		# shellcheck disable=SC2046
		row "Statements of wazero's $part that a hunt covers" $(awk -v part="$engine/$part/" \
			'index($1, part) == 1 { all += $2; covered += $3 ? $2 : 0 } END { print covered, all }' \
			"${COVERAGE_PROFILE:-covered/profile}") 'at least 0.9'
	done
}
