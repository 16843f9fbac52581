# shellcheck shell=bash disable=SC2154
# usage: . finish.sh PREPARED C-COMPILER [FLAG...] <MODULES
# Compiles each module's C and its glue. Prints a record for each that cannot be compiled.
prepared=$1 cc=$2 switches=("${@:3}")

# Most of clang's time is start-up.
compile_together() {
	local first
	for ((first = 1; first <= $#; first += 200)); do
		"$bin/time-limit" --timeout "$COMPILE_TIMEOUT" -- "$cc" "@$prepared/batch-flags" "${flags[@]}" "${@:first:200}" &>errors || return
	done
}

# compile_alone SUFFIX OPTION... <MODULES: learns whose fault it was.
compile_alone() {
	"$bin/compile-each" --timeout "$COMPILE_TIMEOUT" --declines 1 "${@:2}" -- \
		"$cc" "@$prepared/flags" "${flags[@]}" -Wfatal-errors -c "{}$1"
}

# compile MODULES [FLAG...]
compile() {
	local flags=("${switches[@]}" "${@:2}") sources
	[[ $1 ]] || return 0
	"$bin/wasm2c-glue" --modules "$modules" <<<"$1" >sources
	mapfile -t sources <sources
	compile_together "${sources[@]}" && return
	compile_alone .glue.c --unsupported . <<<"$1"
	compile_alone .c --noise '^(In file| )|: In function' --unsupported 'file not found|No such file' <<<"$1" |
		sed '/\t-\taccepted/d; s/\t-\tdeclined\t/\t-\tcompiler-crash\tthe C compiler rejects its C: /'
}

read -rd '' accepted || true
if [[ -e $prepared/memory64-needs-define ]]; then
	"$bin/wasm2c-glue" --modules "$modules" --list-memory64 <<<"$accepted" >memory64
	compile "$(<memory64)" -DSUPPORT_MEMORY64=1
	accepted=$(grep -vxFf memory64 <<<"$accepted" || true)
fi
compile "$accepted"
