#!/bin/bash
# usage: run.sh INPUT OUTPUT
# Runs the command OPTIMISER in the user's folder, START. It gets a copy of the input, which it may
# change. With --version, this prints the command.
set -uo pipefail
[[ $1 != --version ]] || exec printf '%s\n' "$OPTIMISER"

here=$PWD/ && input=${2%.wasm}.input.wasm
cp "$1" "$input" || exit
# Paths stand for themselves wherever the user has put quotes.
command=$OPTIMISER
for word in in out; do
	for quote in "'" '"' ''; do
		command=${command//"$quote{$word}$quote"/"\"\${wasm_$word}\""}
	done
done
said=$(cd -- "${START:-.}" && wasm_in=$here$input wasm_out=$here$2 bash -e -o pipefail -c "$command" 2>&1)
status=$?
said=${said//"$here"/}
[[ ! $said ]] || printf '%s\n' "${said//"$input"/"$2"}" >&2
exit $status
