# shellcheck shell=bash
# Scripts for which the wrong party was once blamed. The first line of each gives the right result.

# rows_of SCRIPT: LINE:VERDICT for each row that is not a pass, with the blame for a fail.
rows_of() {
	awk -F'\t' -v file="$1.wast" '$2 == file && $5 != "pass" { print $3 ":" ($5 == "fail" ? $10 : $5) }' \
		out/verdicts.tsv | xargs
}

# passes SCRIPT...: it has rows, and each is a pass.
passes() {
	local script
	for script; do
		equal "$script $(awk -F'\t' -v file="$script.wast" '$2 == file { print $5 }' out/verdicts.tsv | sort -u | xargs)" \
			"$script pass"
	done
}

# check_blame_cases SETTING...: checks them all, and what holds with every release of WABT.
check_blame_cases() {
	exits 2 wastgate check "$ROOT/tests/cases/blame" SUT=wasm2c TARGET=x86_64 "$@"
	cat stdout stderr >said
	grep -q 'carriage-return-in-comment.wast:4:1: .*a lone carriage return' said
	passes import-by-module-name instance-with-one-name names-before-2019 nan-directives-of-2019 \
		table-trap-wording emulator-breaks-traps growth-may-be-refused
	equal "$(rows_of host-import)" '2:unsupported 5:unsupported'
	equal "$(rows_of nan-sign-is-open)" '5:left-open 6:left-open'
	equal "$(rows_of invalid-only-in-wasm-1)" '4:wrong-expectation 5:wrong-expectation 6:wrong-expectation'
	equal "$(grep -c 'the module is valid today' out/verdicts.tsv)" 3
	[[ "$(rows_of trap-of-another-kind) $(rows_of trap-without-a-kind)" != *miscompile* ]]
	[[ $(rows_of old-declare) != *@(4:|5:|unsupported)* ]]
	lacks out/report.txt 'Invalid modules accepted'
	[[ $(rows_of table64-grow) != *@(wrong-expectation|left-open)* ]]
	# A wasm2c that takes 64-bit memories must pass, and an older one declines them all.
	[[ $(rows_of memory64-bounds) == ?($(echo {2..6}:declined)) ]]
}

test_only_the_guilty_are_blamed() {
	check_blame_cases ORACLE=wabt
}

test_an_oracle_that_cuts_an_offset_to_32_bits_is_not_believed_on_one() {
	grep -A2 -m1 '^(module binary.*05.03.01.04.01"$' "$ROOT/mk/stage/features.wast" >a.wast
	holds a.wast wide-offsets
	wastgate check-expectations a.wast >log 2>&1 || (($? == 2))
	[[ $(not_passing) == ?(1:unsupported 3:unsupported) ]]
}
