# shellcheck shell=bash disable=SC2016
# junit.xml, report.json and GitHub's annotations.

junit() {
	xmllint --xpath "$1" out/junit.xml
}

test_junit_fails_exactly_where_the_gate_is_red() {
	write_sums a.wast && write_sums b.wast && wrap_wasm2c "$BREAK_ADD"
	grade 0 baseline-update a.wast b.wast WASM2C=./compiler
	equal "$(junit 'concat(count(//testcase), " ", count(//failure), " ", //testsuite/@failures)')" '3 0 0'
	wrap_wasm2c "$BREAK_ADD; $BREAK_MUL"
	grade 1 check a.wast WASM2C=./compiler
	equal "$(junit 'concat(//testcase[failure]/@name, " ", count(//failure), " ", //testsuite/@failures)')" 'a.wast:6 1 1'
	echo '(' >b.wast
	grade 2 check a.wast b.wast WASM2C=./compiler
	equal "$(junit 'count(//error)')" 1
}

test_hostile_text_stays_text() {
	# shellcheck source=tests/support/hostile.sh
	. "$ROOT/tests/support/hostile.sh"
	GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=$PWD/step grade_hostile_text

	equal "$(junit 'string(//testcase[failure]/@name)')" 'suite/<b>&,%\n::error::x\xff.wast:2'
	equal "$(junit 'string((//failure)[2])')" '<!-- <script>]]> ::error::z \xff\x01\x1b[31m&'
	for report in out/{report.{json,txt,html},junit.xml,verdicts.tsv}; do
		iconv -f UTF-8 -t UTF-8 "$report" >/dev/null
	done
	equal "$(grep -o '</\?script' out/report.html | wc -l)" 6

	sed '/^::stop-commands::/,/^::[0-9]*::$/d' stdout >commands
	equal "$(wc -l <commands)" 3
	equal "$(cut -d= -f1-3 commands | head -n 1)" '::error file=suite/<b>&%2C%25\n%3A%3Aerror%3A%3Ax\xff.wast,line=2,title'
	holds step 'RED: the gate does not hold'
	exits 1 grep -v '^    ' step
}

test_the_summary_fits_a_screen_and_leads_with_what_is_red() {
	grade 1 check "$ROOT/tests/cases/wrong" ORACLE=none
	(($(wc -l <stdout) <= 40))
	equal "$(head -n 1 stdout)" "New failures ($(jq .directives.fail out/report.json))"
	equal "$(grep -c ': expected ' out/report.txt)" "$(jq .directives.fail out/report.json)"
}

test_a_terminal_shows_progress() {
	write_sums a.wast && warm_out
	script -qec "$ROOT/mk/front/wastgate check SUT=wasm2c a.wast" typescript >/dev/null
	grep -qE '[0-9]+/[0-9]+ a_' typescript
	grade 0 check a.wast TIMEOUT=9
	lacks stdout $'\r'
}

test_declines_rank_by_what_each_alone_would_unlock_and_shares_can_be_published() {
	{
		echo '(module (func (export "f") (result i32) (i32.const 1))) (assert_return (invoke "f") (i32.const 1))'
		echo '(module (memory 1) (data "a") (func (export "f") (memory.copy (i32.const 0) (i32.const 0) (i32.const 0))))'
		printf '(assert_return (invoke "f"))\n%.0s' {1..5}
		echo '(module (memory 1) (data "b") (func (export "f"))) (assert_return (invoke "f"))'
		echo '(module (func (export "f") (result i32) (i32.extend8_s (i32.const 1))))'
		printf '(assert_return (invoke "f") (i32.const 1))\n%.0s' {1..2}
		echo '(assert_malformed (module quote "(") "")'
	} >a.wast
	wrap_wasm2c 'for word in "(data" extend8; do
		! wasm2wat "${*: -3:1}" | grep -qF "$word" || { echo "no $word" >&2 && exit 1; }
	done'
	grade 0 check a.wast WASM2C=./compiler
	equal "$(grep -A3 '^Declines' stdout | tr -s ' ')" "$(
		printf '%s\n' 'Declines in wasm2c-aarch64, by an estimate of the assertions that mending each would unlock' ' 2 no extend8' \
			' 1 no (data' ' of the 6 that it stops, 5 also need memory.copy'
	)"
	holds stdout '1  malformed text never reaches a compiler of binaries'
	holds out/features.md 'A partial suite: 1 local script'
	holds out/features.md '| 1.0: integers and control | 2 | 50% pass, 50% declined |'
	holds out/features.md '| Refusing invalid modules | 1 | 0% pass, 100% not run |'
	equal "$(xmllint --xpath 'string(//*[local-name()="title"])' out/wasm2c-aarch64.badge.svg)" \
		'wasm2c-aarch64: 10% of 10 pass (partial suite)'

	echo '(' >>a.wast
	grade 2 check a.wast WASM2C=./compiler
	holds out/wasm2c-aarch64.badge.svg 'invalid run'
}

# Most of the first reason's assertions need f32.add or f32.neg, and one needs nothing that has not run.
test_the_feature_that_a_reason_stands_for_is_no_further_need() {
	# shellcheck source=tests/support/runs.sh
	. "$ROOT/tests/support/runs.sh"
	local words name
	for words in 'no floats' 'no f32'; do
		{
			printf '(module (memory 1) %s)\n' "$(printf '(func (export "%s") (drop %s))' const '(f32.const 1)' neg '(f32.neg (f32.const 1))' \
				add '(f32.add (f32.const 1) (f32.const 1))' both '(f32.neg (f32.load (i32.extend8_s (i32.const 0))))' extend '(i32.extend8_s (i32.const 0))')"
			echo '(assert_return (invoke "const"))'
			for name in const neg neg add add both; do echo "(assert_return (invoke \"$name\")) ;; declined $words"; done
			echo '(assert_return (invoke "extend")) ;; declined other'
		} >a.wast
		{ run_of a.wast && mkdir -p scripts/a.wast && cp a.wast scripts/a.wast/script.wast; } >header
		{ cat header && wast-needs --scripts scripts header; } >run
		gate 0
		equal "$(jq -c '.causes[0] | [.assertions, .alone, .behind[].need]' stdout)" '[6,5,"i32.extend8_s"]'
	done
}
