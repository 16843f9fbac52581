# shellcheck shell=bash disable=SC2154
# usage: . libraries.sh PREPARED C-COMPILER LLD [FLAG...] <MODULES
# Builds each module's C and its glue as MODULE.so. Prints a record for each that cannot be built.
read -rd '' accepted || true
if [[ -e $1/lacks-memory64 ]]; then
	"$bin/wasm2c-glue" --modules "$modules" --list-memory64 <<<"$accepted" >memory64
	sed 's/$/\t-\tunsupported\tthis runtime has 64-bit memories only if it is built for them/' memory64
	accepted=$(grep -vxFf memory64 <<<"$accepted" || true)
fi
# shellcheck source=/dev/null
(. "${BASH_SOURCE[0]%/*}/finish.sh" "$1" "$2" "${@:4}") <<<"$accepted"
for module in $accepted; do
	[[ ! -e $module.o || ! -e $module.glue.o ]] || echo "$module"
done | "$bin/compile-each" --timeout "$COMPILE_TIMEOUT" --unsupported . -- \
	"$3" --threads=1 -shared -Bsymbolic {}.o {}.glue.o "$1/libgcc.a" -o {}.so | sed '/\t-\taccepted/d'
