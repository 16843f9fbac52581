# shellcheck shell=bash
# Both oracles on scripts whose answers are known, and wast-split beside another reader.
# shellcheck source=tests/oracle.sh
. "$ROOT/tests/oracle.sh"

use_current_wabt() {
	needs TEST_WABT
	local features
	features=$("$TEST_WABT/bin/wat2wasm" --help | grep -o -- '--enable-[a-z0-9-]*' |
		grep -vE 'all$|compact-imports' | xargs)
	assembler=(--unchecked --no-check --or "$features --enable-tail-call" -- "$TEST_WABT/bin/wat2wasm")
	engine+=(--program "$TEST_WABT/bin/spectest-interp")
}

# The check builds the driver.
use_wasmtime() {
	needs TEST_WASMTIME TEST_WASM_TOOLS
	assembler=(-- "$TEST_WASM_TOOLS" parse)
	wastgate check-expectations ORACLE=wasmtime "WASMTIME_LIB=$TEST_WASMTIME" "$ROOT/mk/source/control.wast" >/dev/null
	printf '#!/bin/bash\nexec driver-exec --scratch driver --passes "f32 f64 externref" "$@" -- %s\n' \
		'out/work/lanes/oracle.wasmtime/prepared/driver cranelift_opt_level=0' >wasmtime
	chmod +x wasmtime
	engine=(./wasmtime)
}

# grade FOLDER [FLAG...]: writes all.tsv, whose rows are verdicts after the script's name.
grade() {
	local script
	for script in "$1"/*.wast; do
		verdicts "$script" "${@:2}" | sed "s/^/${script##*/}\t/"
	done >all.tsv
}

rows_that() {
	awk -F'\t' -v verdict="$1" '$4 == verdict { print $1 ":" $2 }' all.tsv
}

gives_known_answers() {
	needs TEST_SHARED
	test_one_bit_of_any_type_of_value_fails_an_assertion
	test_each_kind_of_assertion_fails_when_it_is_wrong
	test_imports_instances_and_names_of_any_bytes
	test_isolation_undoes_assertions_but_not_bare_actions
	test_a_hang_costs_one_step
	local script wrong=$TEST_SHARED/synth/wrong-expectations.tsv
	for script in "$TEST_SHARED"/cases/{right,wrong}/*.wast; do
		as_marked "$script"
	done
	grade "$TEST_SHARED/synth/wast"
	equal "$(rows_that fail)" "$(awk 'NR > 1 { print $1 ":" $2 }' "$wrong")"
	grade "$TEST_SHARED/synth/wast" --isolate
	equal "$(rows_that fail)" "$(awk '$5 == "yes" { print $1 ":" $2 }' "$wrong")"
}

test_current_wabt_gives_known_answers() {
	use_current_wabt
	gives_known_answers
}

test_wasmtime_gives_known_answers() {
	use_wasmtime
	gives_known_answers
}

test_the_test_of_features_is_right() {
	use_wasmtime
	verdicts_by "$ROOT/mk/stage/features.wast" "${engine[@]}" --modules modules >features
	# wasmtime has only today's form of exceptions.
	equal "$(awk -F'\t' '$3 != "pass" && $7 { print $7 }' features)" legacy-try
}

test_wasmtime_tells_references_apart() {
	use_wasmtime
	cat >x.wast <<-'END'
		(module (type $s (struct)) (type $a (array i8))
		  (func (export "all") (param (ref null $s)) (result (ref i31) (ref $s) anyref (ref null $s))
		    (ref.i31 (i32.const 1)) (struct.new $s) (array.new_fixed $a 0) (local.get 0))
		  (func (export "in") (param (ref extern)) (result anyref) (any.convert_extern (local.get 0)))
		  (func (export "out") (param anyref) (result externref externref)
		    (extern.convert_any (struct.new $s)) (extern.convert_any (local.get 0))))
		(assert_return (invoke "all" (ref.null none)) (ref.i31) (ref.struct) (ref.array) (ref.null))
		(assert_return (invoke "all" (ref.null none)) (ref.eq) (ref.eq) (ref.any) (ref.null))
		(assert_return (invoke "all" (ref.null none)) (ref.i31) (ref.array) (ref.array) (ref.null)) ;; WRONG
		(assert_return (invoke "all" (ref.host 1)) (ref.i31) (ref.struct) (ref.array) (ref.null)) ;; WRONG
		(assert_return (invoke "in" (ref.extern 4)) (ref.host 4))
		(assert_return (invoke "in" (ref.extern 4)) (ref.host 5)) ;; WRONG
		(assert_return (invoke "in" (ref.extern 4)) (ref.eq)) ;; WRONG
		(assert_return (invoke "out" (ref.host 2)) (ref.extern) (ref.extern 2))
		(assert_return (invoke "out" (ref.host 2)) (ref.extern 0) (ref.extern 2)) ;; WRONG
	END
	as_marked x.wast
}

test_wasmtime_passes_the_official_suite() {
	needs TEST_SHARED
	use_wasmtime
	grade "$TEST_SHARED/testsuite"
	equal "$(rows_that fail)" ''
	# wasm-tools will not write an alignment of 2^63 with an offset that large.
	equal "$(rows_that unsupported)" align.wast:1016
	(($(rows_that pass | wc -l) > 63900))
}

test_current_wabt_passes_the_official_suite() {
	needs TEST_SHARED
	use_current_wabt
	grade "$TEST_SHARED/testsuite"
	equal "$(rows_that fail)" ''
	(($(rows_that pass | wc -l) > 62500))
}

# Numbers of 64 bits are too much for jq, so it leaves them to printf: a format, then its arguments.
# shellcheck disable=SC2016
as_formats='
def number(format): "\u0001\(format)\u0002\(.)\u0001";
def bits: ltrimstr("i") | ltrimstr("f") | tonumber;
def unsigned($bits): if $bits == 64 then . else (tonumber + pow(2; $bits)) % pow(2; $bits) end;
def hex($bits): unsigned($bits) | number("%0\($bits / 4)x");
def float($bits): if startswith("nan") then . else "0x" + hex($bits) end;
def value:
	if .type == "either" then .values | map(value) | join("|")
	elif .type == "v128" then (.lane_type | bits) as $bits |
		if any(.value[]; startswith("nan"))
		then "f\($bits)x\(128 / $bits):" + (.value | map(float($bits)) | join(","))
		else "v128:0x" + (.value | reverse | map(hex($bits)) | add) end
	elif .type == "i32" or .type == "i64" then
		(.type | bits) as $bits | "i\($bits):" + (.value | unsigned($bits) | number("%u"))
	elif .type == "f32" or .type == "f64" then (.type | bits) as $bits | "f\($bits):" + (.value | float($bits))
	elif .value == "null" or (.type | contains("null")) then "ref:null"
	elif .value then "ref:\(if .type == "anyref" then "host" else "extern" end):\(.value)"
	else "ref:" + (.type | rtrimstr("ref")) end;
def values: map(value) | join(" ");
def plain: explode | map(select(. >= 32 and . < 127 and . != 92)) | implode | split("%") | join("%%");
def keyword: {action: .action.type, assert_uninstantiable: "assert_trap", module_definition: "module",
	module_instance: "module"}[.type] // .type;
.commands[] |
	"\(keyword)~\(.action.field // .as // "" | plain)~\(.action.args // [] | values)~" +
	"\(.text // "" | plain)\(.expected // [] | values)" | split("\u0001") |
	[map(split("\u0002")[0] // "") | add] + map(split("\u0002")[1] // empty) | join("\t")'

test_wast_split_agrees_with_wasm_tools() {
	needs TEST_SHARED TEST_WASM_TOOLS
	local script fields
	for script in "$TEST_SHARED"/testsuite/*.wast; do
		"$TEST_WASM_TOOLS" json-from-wast "$script" --wasm-dir .
		wast-split "$script" >>directives
	done | jq -r "$as_formats" | while IFS=$'\t' read -ra fields; do
		# shellcheck disable=SC2059
		printf "${fields[0]}\n" "${fields[@]:1}"
	done >theirs
	awk -F'\t' '$4 !~ /invoke|get|register/ { $6 = $7 = "" }
		{ sub(/^[a-z]* ?/, "", $9); print $3 "~" $6 "~" $7 "~" $9 }' directives |
		sed -E 's/\\([\\tn]|x..)|[^ -~]//g' >ours
	(($(wc -l <ours) > 65000))
	diff ours theirs
}
