# shellcheck shell=bash disable=SC2016
# The random programs of a hunt. The slow tests run those that need more than WebAssembly 2.0.

test_generated_programs_are_valid_and_end_and_depend_on_the_seed_alone() {
	hunt-gen --seed 7 --first 0 --count 60 --uses uses >a.wast
	cmp a.wast <(hunt-gen --seed 7 --first 0 --count 25 && hunt-gen --seed 7 --first 25 --count 35)
	hunt-gen --seed 8 --first 0 --count 60 >b.wast
	exits 1 cmp -s a.wast b.wast
	wast-split --modules . a.wast | wast-assemble --modules . -- wat2wasm >directives
	wast-plan --modules . <directives >plan
	warm_out
	oracle-exec --program spectest-interp --offered "$(wabt_flags)" --modules . --scratch oracle --directives directives \
		--features out/work/lanes/oracle.wabt/features/verdicts <plan | result-canon | wast-expect --modules . a.wast >answered
	lacks answered assert_exhaustion
	(($(grep -c '^(assert_return' answered) > 5 * $(grep -c '^(assert_trap' answered)))
	for word in br_table call_indirect memory.copy memory.grow table.set v128 f64.mul loop-parameter several-results; do
		holds uses " $word"
	done
}

test_what_a_lane_declines_and_what_it_has_shown_is_asked_for_less() {
	mkdir -p batch/lane.results m
	hunt-gen --seed 1 --first 0 --count 80 --uses batch/uses >a.wast
	wast-split a.wast | sed 's/\tsuccess\t/\treturn\t/; s/\tinvoke\tinvoke\t/\tassert_return\tinvoke\t/' >directives
	record-field directive directives number name |
		awk -F'\t' -v OFS='\t' 'NR == FNR { rotates[$1] = $2 ~ / i32.rotl( |$)/; next }
			{ print $1, rotates[$2] ? "declined" : "return", rotates[$2] ? "no" : "", "", "" }' batch/uses - |
		tee batch/answers | diff-verdict directives >batch/lane.results/rows
	hunt-learn --lane lane --tally tally batch </dev/null >lessons

	count() { hunt-gen --seed 2 --first 0 --count 200 --uses uses "${@:2}" >/dev/null && grep -cw "$1" uses; }
	(($(count i32.rotl --lessons lessons) * 10 < $(count i32.rotl)))
	(($(count i32.rotr --lessons lessons) * 2 > $(count i32.rotr)))
	printf '5\t1\ti32.clz\t\t\n' >shape
	(($(count i32.clz shape) * 5 < $(count i32.clz)))
}

test_each_pair_of_zeros_reaches_an_operator_as_its_arguments() {
	hunt-gen --seed 1 --first 0 --count 600 --uses uses >a.wast
	# Such a close-up has only this operator, and the test that replaces a NaN.
	awk '/ f64.min/ && !/depth/ && gsub(/ [fi][0-9x]+\./, "") == 2 { print "\"" $1 "\"" }' uses >exports
	equal "$(grep -Ff exports a.wast | grep -oE '" \(f64.const -?0\) \(f64.const -?0\)\)' | sort -u | wc -l)" 4
}
