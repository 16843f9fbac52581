# shellcheck shell=bash disable=SC2154
# usage: . build-runtime.sh CPU WASM2C HEADERS RUNTIME C-COMPILER LLD
# Builds the driver on wasm2c's runtime, and the libraries that stand for spectest.
here=${BASH_SOURCE[0]%/*} cpu=$1 wasm2c=$2 headers=$3 runtime=$4 cc=$5 lld=$6

# The first two after -O2 are what wasm2c's README asks for, and for gcc the third too.
cflags=(-O2 -fno-optimize-sibling-calls -frounding-math -fPIC -fno-semantic-interposition -w
	"-I$top/lanes/$lane/prepared/include" "-I$here")
if [[ $("$cc" -dM -E - </dev/null) == *__clang__* ]]; then
	cflags+=("--target=$cpu-linux-gnu" -fno-caret-diagnostics)
	link_flags=("--ld-path=$lld")
	echo -cc1 "$(cc1_flags "$cc" "${cflags[@]}")" -x c >batch-flags
elif [[ $("$cc" -dumpmachine) == "$cpu"-* ]]; then
	cflags+=(-fsignaling-nans -fno-diagnostics-show-caret)
	link_flags=()
	echo "${cflags[@]}" -c >batch-flags
else
	echo "wastgate: $cc does not compile for $cpu; name one that does with WASM2C_CC=" >&2
	exit 2
fi
echo "${cflags[@]}" >flags
ln -s -- "$("$cc" "${cflags[@]}" -print-libgcc-file-name)" libgcc.a
# shellcheck source=/dev/null
(. "$here/probe.sh" "$headers" "$wasm2c" "$cc" "${cflags[@]}")

# SUPPORT_MEMORY64 would change how the runtime and every module check bounds, so it stays as shipped.
[[ ! -e memory64-needs-define ]] || mv memory64-needs-define lacks-memory64
"$cc" "${cflags[@]}" "${link_flags[@]}" -D_GNU_SOURCE -Dmprotect=mprotect_as_linux "-I$top/home/tools" \
	"-I$runtime" "$top"/home/tools/driver/main.c "$here"/{driver,as-linux}.c "$runtime"/wasm-rt*.c \
	-rdynamic -o driver -Wl,--no-as-needed -lm -ldl -lpthread

# Without 64-bit tables, wasm2c declines the second, and any module that would import from it.
# shellcheck disable=SC2034
modules=.
"$bin/driver-exec" --write-spectest | sed 's|.*/||; s/\.wasm$//' >valid
# shellcheck source=/dev/null
(. "$here/translate.sh" . "$wasm2c") <valid >records
awk -F'\t' '$3 == "accepted" { print $1 }' records >accepted
# shellcheck source=/dev/null
(. "$here/libraries.sh" . "$cc" "$lld") <accepted >>records
[[ -e spectest.so ]] || { echo "wastgate: cannot build spectest with $wasm2c and $cc: $(<records)" >&2 && exit 2; }
