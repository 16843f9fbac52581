# shellcheck shell=bash disable=SC2016
# `triage`, and the parts of `hunt` that need no compiler. The slow tests have whole hunts.

test_failures_across_scripts_become_one_finding_for_each_bug() {
	mkdir suite && write_sums suite/a.wast
	cat >suite/b.wast <<-'END'
		(module (memory 1) (global $unused (mut i64) (i64.const 9))
		  (func $scale (param i32) (result i32) (local f32) (i32.mul (local.get 0) (i32.const 1000)))
		  (func (export "f") (param i32) (result i32) (i32.xor (call $scale (local.get 0)) (i32.const 77))))
		(assert_return (invoke "f" (i32.const 12345)) (i32.const 12345061))
	END
	wrap_wasm2c "$BREAK_ADD; $BREAK_MUL"
	local compiler=(WASM2C=./compiler SUT_DEPS=compiler "TARGET=$(uname -m)")
	grade 1 check suite "${compiler[@]}"
	exits 0 wastgate triage
	equal "$(cut -f1,3,4 out/findings.tsv)" $'i32.mul.wast\t2\twrong value with i32.mul\ni32.add.wast\t1\twrong value with i32.add'
	holds out/report.txt '2 x wrong value with i32.mul (findings/i32.mul.wast)'
	holds out/findings/i32.mul.md 'wasm2c: '
	[[ $(head -n 1 out/findings/i32.mul.wast) == ';; expected i32:'*', got i32:'* ]]
	(($(cat out/findings/*.wast | wc -l) <= 12))

	rm runs
	exits 0 wastgate triage
	[[ ! -e runs ]]
	cp -R out/findings found
	grade 1 check found "${compiler[@]}"
	equal "$(jq .blames.miscompile out/report.json)" 2
}

test_triage_needs_a_check() {
	exits 2 wastgate triage SUT=wasm2c
	holds stderr 'holds no check to triage'
}

test_generated_programs_are_valid_and_end_and_depend_on_the_seed_alone() {
	hunt-gen --seed 7 --first 0 --count 60 >a.wast
	cmp a.wast <(hunt-gen --seed 7 --first 0 --count 25 && hunt-gen --seed 7 --first 25 --count 35)
	hunt-gen --seed 8 --first 0 --count 60 >b.wast
	exits 1 cmp -s a.wast b.wast
	wast-split --modules . a.wast | wast-assemble --modules . -- wat2wasm >directives
	wast-plan --modules . <directives >plan
	warm_out
	oracle-exec --program spectest-interp --modules . --scratch oracle --directives directives \
		--trial out/work/oracle/trial/results/rows-* <plan | result-canon | wast-expect --modules . a.wast >answered
	lacks answered assert_exhaustion
	(($(grep -c '^(assert_return' answered) > 5 * $(grep -c '^(assert_trap' answered)))
	for word in br_table call_indirect memory.copy memory.grow table.set v128.const f64.mul 'loop $L[0-9]* (param' 'result i.. [if]'; do
		grep -q -- "$word" a.wast || fail "no program has $word"
	done
}

test_what_a_lane_declines_and_what_it_has_shown_is_asked_for_less() {
	mkdir -p batch/lane.results m
	hunt-gen --seed 1 --first 0 --count 80 --uses batch/uses >a.wast
	wast-split a.wast | sed 's/\tsuccess\t/\treturn\t/; s/\tinvoke\tinvoke\t/\tassert_return\tinvoke\t/' >directives
	record-field directive directives number name |
		awk -F'\t' -v OFS='\t' 'NR == FNR { rotates[$1] = $2 ~ / i32.rotl( |$)/; next }
			{ print $1, rotates[$2] ? "declined" : "return", rotates[$2] ? "no" : "", "", "" }' batch/uses - |
		diff-verdict directives >batch/lane.results/rows
	hunt-learn --lane lane --tally tally batch </dev/null >lessons

	count() { hunt-gen --seed 2 --first 0 --count 200 "${@:2}" | grep -c "($1 "; }
	(($(count i32.rotl --lessons lessons) * 10 < $(count i32.rotl)))
	(($(count i32.rotr --lessons lessons) * 2 > $(count i32.rotr)))
	echo '(module (func (export "f") (result i32) (i32.clz (i32.const 1)))) (invoke "f")' | wast-reduce --shape >shape
	(($(count i32.clz shape) * 5 < $(count i32.clz)))
}

# count_findings BODY...: each is that of a function, and stands for a failure that is reduced already.
count_findings() {
	local body number=0
	rm -rf cases
	for body; do
		((++number)) && mkdir -p cases/$number{,.alone} && : >cases/$number.alone/done
		echo "(module (func (export \"f\") (param \$x i32) (result i32) $body)) (invoke \"f\" (i32.const 1))" |
			wast-reduce --shape | tee cases/$number/excerpt.shape >cases/$number.alone/reduced.shape
		printf '%s\tlane\tfolder\t2\twrong-value\t\tmodule\tkey\tfound\t0\n' $number
	done >failures
	failure-group --cases cases --places /dev/null <failures | wc -l
}

test_a_long_sum_hides_no_other_bug_and_one_bug_may_show_in_many_ways() {
	local x='(local.get $x)' jump='(block $b (br_table $b (local.get $x)))'
	local sum="(i32.add (i32.add $x $x) (i32.add $x $x))"
	equal "$(count_findings "$sum" "(i32.add $sum (i32.div_s $x $x))" "$jump $sum")" 3
	equal "$(count_findings "$sum" "(i32.xor $sum $x)")" 1
	equal "$(count_findings "(i32.add $x (i32.div_s $x $x))" "(i32.rem_u (i32.rem_u $x $x) $x)")" 1
	equal "$(count_findings "(i32.div_s $x $x)" "(i32.rem_u $x $x)")" 2
	equal "$(count_findings "$jump (i32.add $x $x)" "$jump (local.set \$x $x) $x")" 1
}

test_each_pair_of_zeros_reaches_an_operator_as_its_arguments() {
	hunt-gen --seed 1 --first 0 --count 600 >a.wast
	local exports
	exports=$(grep -B1 -F '(select (local.tee $f64 (f64.min (local.get $v0) (local.get $v1)))' a.wast | grep -o '"p[0-9]*f[0-9]*"')
	equal "$(grep -F "$exports" a.wast | grep -oE '" \(f64.const -?0\) \(f64.const -?0\)\)' | sort -u | wc -l)" 4
}

test_loops_within_loops_stay_short() {
	local most
	most=$(hunt-gen --seed 1 --first 0 --count 4000 | grep -E '(\(loop.*){7}' | awk '{
		gsub(/[()]/, " & ")
		for (i = 1; i <= NF; i++) {
			if ($i == "(") repeats[depth + 1] = (depth ? repeats[depth] : 1) * ($(i + 1) == "loop" ? $(i - 3) : 1)
			depth += ($i == "(") - ($i == ")")
			if (repeats[depth] > most) most = repeats[depth]
		}
	} END { print most }')
	((most > 100 && most <= 400)) || fail "some code runs $most times in a call"
}
