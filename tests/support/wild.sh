# shellcheck shell=bash disable=SC2016

# grade_wild_stores TARGETS [FAULT|C...]: has wasm2c's code make each of the stores that every target
# notices, and then those given. Each must fail its own action, and no other.
grade_wild_stores() {
	local i cases='' expected='' stores=(
		'a store outside its instance|memset(instance + 1, 0, 64);'
		'a store outside its instance|((char *)(instance + 1))[64] = 0;'
		'a store outside its instance|((char *)(instance + 1))[0] = 0; TRAP(UNREACHABLE);'
		'a store outside its instance|((char *)instance)[-1] = 0;'
		'a store outside its instance|((char *)instance)[-128] ^= 1;'
		"a store over the runner's data|extern char is_in_call; is_in_call = 0;"
		"a store over the runner's data|extern void *memories; memories = instance;"
		"a store over the runner's data|extern char cpu_caller[]; memset(cpu_caller, 0, 176);"
		"a store over the runner's data|extern char embedder_end[]; embedder_end[8] = 0;"
		"${@:2}")
	{
		echo '(module $wild (global (mut i32) (i32.const 0)) (func (export "go") (param i32) (unreachable)))'
		echo '(module $next (global (mut i32) (i32.const 7)) (func (export "get") (result i32) (global.get 0)))'
		for i in "${!stores[@]}"; do
			echo "(assert_return (invoke \$wild \"go\" (i32.const $i))) (assert_return (invoke \$next \"get\") (i32.const 7))"
			cases+="case $i: { ${stores[i]#*|} } return;"
			expected+="$((i + 3)) go fail ${stores[i]%%|*}"$'\n'
		done
	} >a.wast
	echo "switch (CASE) { $cases }" >stores.h
	wrap_wasm2c "[[ \$PWD == */control/* ]] || sed -i 's|^  UNREACHABLE;|#include \"$PWD/stores.h\"|; /^#include <math.h>/i #define CASE '\$(grep -om1 '\\w*_p0' \"\$c\") \"\$c\""
	grade 1 check a.wast WASM2C=./compiler "TARGET=$1"
	equal "$(awk -F'\t' '$5 != "pass" { sub(/.*got a crash ./, "", $6); sub(/\)(;.*)?$/, "", $6); print $3, $9, $5, $6 }' out/verdicts.tsv)" \
		"$(for _ in $1; do printf %s "$expected"; done)"
}
