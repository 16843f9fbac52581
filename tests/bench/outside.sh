# shellcheck shell=bash disable=SC2154
# Lets an outside generator hunt. Its modules get the same switches, oracles and reducer as ours.

# if_offered PROPOSAL WORD [OTHER-WORD]: for a generator, which runs in a hunt's work folder.
if_offered() {
	[[ " $offered " == *" $1 "* ]] && echo "$2" || echo "${3-}"
}

# write_batch GENERATOR HUNT-GEN-ARGUMENT...: stands in for hunt-gen. A generator turns bytes into a module.
write_batch() {
	local folder=hunt/outside.$$ number offered
	offered=$(tail -n 1 hunt/*.proposals | cut -f 2)
	mkdir $folder
	"$WASTGATE_BIN/hunt-gen" "${@:2}" | sed -n '/^;; switches/p'
	for number in {1..20}; do
		head -c 3000 /dev/urandom >$folder/bytes
		"$1" $folder/bytes "$folder/$number.wasm" 2>/dev/null || rm -f "$folder/$number.wasm"
	done
	"$work/calls" $folder/*.wasm
	rm -r $folder
}

# with_generator GENERATOR COMMAND...: `hunt` is ours.
with_generator() {
	if [[ $1 == hunt ]]; then
		"${@:2}"
		return
	fi
	[[ -e calls ]] ||
		clang -O2 -std=c11 -D_GNU_SOURCE -I"$root/tools" "$root"/{tests/support/calls,tools/generate/lib/draw}.c \
			"$root"/tools/lib/{base/{base,map},script/literal,record/value,wasm/{cursor,instruction,opcode,module,read}}.c \
			-Wl,--gc-sections -ffunction-sections -lm -o calls
	rm -rf outside && cp -R "$WASTGATE_BIN" outside
	{
		echo '#!/bin/bash' && echo 'set -euo pipefail'
		declare -p work WASTGATE_BIN WASM_TOOLS && declare -f if_offered write_batch "$1"
		echo "write_batch $1 \"\$@\""
	} >outside/hunt-gen
	WASTGATE_BIN=$PWD/outside "${@:2}"
}

# print_throughput OUT: so that a generator whose code does not run is not taken for one that finds nothing.
print_throughput() {
	awk -F'\t' 'FILENAME ~ /rounds$/ { programs += $1; next } { calls += $2; ran += $3 }
		END { printf "%7d programs, %8d of %8d calls ran\n", programs, ran, calls }' "$1"/work/hunt/{rounds,tally}
}
