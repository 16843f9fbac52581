# shellcheck shell=bash disable=SC2154
# usage: . prepare.sh WASM-OPT...
# Checks the flags, and writes them to `flags`, and the options that this release has to `options`.
refuse() {
	echo "wastgate: $*" >&2
	exit 2
}

refuse_unsound() {
	local reason='' words pattern
	while read -ra words; do
		if [[ ! ${words-} == -* ]]; then reason=${words[*]} && continue; fi
		for pattern in "${words[@]}"; do
			# shellcheck disable=SC2053
			[[ ${1%%=*} != $pattern ]] || refuse "$1 $reason, so its output cannot be held to the input's results"
		done
	done <"$top/home/mk/sut/binaryen/unsound-flags"
}

"$bin"/time-limit --timeout "$COMPILE_TIMEOUT" -- "$@" --help >help || refuse "wasm-opt does not give its --help"
sed -nE '/Deprecated/d; s/^ {2,3}(-[^ ]+).*/\1/p' help | tr , '\n' >options
# The options that come before -O are its own, and then its passes.
sed -n '/^Optimization passes/,/^Optimization options/s/^  \(--[^ ,]*\).*/\1/p' help >passes
grep -qx -- -O2 options || refuse "${*: -1} does not seem to be wasm-opt"

read -ra flags <<<"$SUT_FLAGS"
names_passes=''
for flag in "${flags[@]}"; do
	refuse_unsound "$flag"
	if [[ $flag == -O* ]] || grep -qxF -- "${flag%%=*}" passes; then names_passes=yes; fi
done
[[ $names_passes ]] || flags+=(-O2)
printf '%s\n' "${flags[@]}" >flags

# A flag that it does not take would otherwise decline every module.
printf '\0asm\1\0\0\0' >empty.wasm
"$bin"/time-limit --timeout "$COMPILE_TIMEOUT" -- "$@" empty.wasm "${flags[@]}" -o /dev/null &>said ||
	refuse "wasm-opt does not take ${flags[*]}: $(head -c 300 said | head -n 1)"
rm said empty.wasm help
