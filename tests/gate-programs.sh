# shellcheck shell=bash
# The gate's rules for a module with no script, on made-up runs.
# shellcheck source=tests/support/runs.sh
. "$ROOT/tests/support/runs.sh"

# program BUILD RESULT [NUMBER...]: 24 calls of "f", of which these end in that way, and one of "g".
program() {
	local call
	{
		echo "(module (func (export \"f\") (param i32) (result i32) (i32.const $1)) (func (export \"g\")))"
		for call in {1..24}; do
			printf '(assert_return (invoke "f" (i32.const %d)) (i32.const %d))' "$call" "$1"
			if [[ " ${*:3} " == *" $call "* ]]; then echo " ;; $2"; else echo; fi
		done
		echo "(invoke \"g\")${G:+ ;; $G}"
	} >a.wast
	run_of a.wast | sed '/^script/s/$/\tprogram/' >run
}

# judged STATUS KINDS-OF-CHANGE [FLAG...]
judged() {
	gate "$1" "${@:3}"
	equal "$(jq -r '[.changes[].kind] | unique | join(" ")' stdout)" "$2"
}

wrong='return i32:99'

test_a_listed_call_excuses_no_other() {
	program 1 "$wrong" 3 4
	gate 0 --update
	judged 0 ''
	program 1 "$wrong" 3 5
	judged 1 'new-failure now-passes'
	program 1 "$wrong" 3
	judged 0 now-passes
	program 1 'skipped for no good reason' 9
	judged 1 'lost-coverage now-passes'
}

test_a_rebuilt_module_is_held_to_the_ways_and_shares_in_which_its_exports_failed() {
	program 1 "$wrong" 3 4
	gate 0 --update
	program 2 "$wrong" 7 8 9
	judged 0 earlier-build
	program 2 "$wrong" {1..9}
	judged 1 more-calls
	program 2 'trap unreachable' 3
	judged 1 'new-failure now-passes'
	G='trap unreachable' program 2 "$wrong" 3
	judged 1 'earlier-build new-failure'
	program 2 ''
	judged 0 now-passes
	gate 0 --update
	program 3 ''
	judged 0 ''
}

test_a_decline_is_red_until_it_is_listed() {
	program 1 'declined no such luck' 3
	judged 1 module-declined
	gate 0 --update
	judged 0 ''
	G='declined no such luck' program 1 'declined no such luck' 3
	judged 1 module-declined
	gate 1 --update
	G='declined no such luck' program 2 'declined no such luck' 4
	judged 1 'earlier-build module-declined'
}

test_a_baseline_that_lists_only_exports_gives_a_notice_until_it_is_updated() {
	mkdir baseline
	# As 0.2.0 wrote it.
	printf '%b\n' '# wastgate baseline\t2' 'a.wast\t-\tpass\tcd0aa9 e3b0c4' \
		'a.wast\t-\tfail\t252f10\tassert_return "f"\texpected i32:1, got i32:99\t\tunconfirmed\twrong-value' \
		'# end' >baseline/local.lane.tsv
	program 1 "$wrong" {1..20}
	judged 0 listed-by-export
	program 1 'crash SIGSEGV' 1
	judged 1 worse-failure
	G='trap unreachable' program 1 "$wrong" 1
	judged 1 'listed-by-export new-failure'
	program 1 "$wrong" 1
	gate 0 --update
	program 1 "$wrong" 1 2
	judged 1 new-failure
}

# reached BLOCKS [ORIGIN [GAP]]: adds to the run that so many of the module's 20 blocks ran.
reached() {
	printf 'reach\tm\t%s\t%s\nfunction\t0\t99\t20\tf\n' "$(printf %05x $(((1 << $1) - 1)) | rev)" "${3-}" >>run
	printf 'calls\ta.wast\ta.wast\t%s%s\n' "${2-made-up}" "$(printf '\t1%.0s' {1..9})" >>run
}

test_too_little_reach_is_red_until_it_is_listed() {
	program 1 ''
	reached 10
	judged 0 ''
	judged 1 low-reach --reach 51
	program 1 ''
	reached 9 own
	judged 0 ''
	judged 1 low-reach --reach 50
	program 1 ''
	reached 9
	judged 1 low-reach
	judged 0 '' --reach 0
	gate 0 --update
	holds baseline/local.lane.tsv $'a.wast\t-\treach\t9/20\t45.0% of the blocks'
	judged 0 ''
	gate 2 --reach half
}

test_reach_may_not_fall_by_over_a_tenth() {
	program 1 ''
	reached 20 own
	gate 0 --update
	program 2 ''
	reached 18 own
	judged 0 ''
	program 2 ''
	reached 17 own
	judged 1 reach-fell
	gate 1 --update
	gate 0 --update --accept 'a feature was added'
	gate 0 --update
	holds baseline/local.lane.tsv $'17/20\t85.0% of the blocks\t\ta feature was added'
	program 2 ''
	reached 20 own
	judged 0 reach-unlisted
}

test_a_listed_reach_excuses_no_fall_below_the_least() {
	program 1 ''
	reached 11
	gate 0 --update
	program 2 ''
	reached 10
	judged 1 low-reach --reach 55
}

test_a_baseline_that_lists_no_reach_gives_a_notice() {
	program 1 ''
	gate 0 --update
	reached 1
	judged 0 reach-unlisted
	judged 1 low-reach --reach 50
}

test_a_reach_that_is_not_known_is_neither_listed_nor_enough() {
	program 1 ''
	reached 20 own
	gate 0 --update
	program 1 ''
	reached 0 own 'there is no oracle'
	sed -i 's/^reach\tm\t0*/reach\tm\t/' run
	judged 0 reach-unlisted
	judged 1 low-reach --reach 1
	gate 0 --update
	holds baseline/local.lane.tsv 20/20
}

test_other_calls_for_the_same_module_are_compared_as_a_rebuilt_ones_are() {
	program 1 "$wrong" 3 4
	reached 20
	gate 0 --update
	program 1 "$wrong" 3 4
	sed -i 's/"f" (i32.const [34])/"f" (i32.const 77)/' a.wast
	run_of a.wast | sed '/^script/s/$/\tprogram/' >run
	reached 20
	judged 0 earlier-build
}

test_what_follows_a_recordings_first_failure_is_not_listed() {
	program 1 'skipped the replay has ended' {4..24}
	sed -i '/(i32.const 3))/s/$/ ;; return i32:99/' a.wast
	run_of a.wast | sed '/^script/s/$/\trecording/' >run
	judged 1 new-failure
	gate 0 --update
	equal "$(grep -c skipped baseline/local.lane.tsv || true)" 0
	judged 0 ''
}

test_the_report_says_why_failures_are_unconfirmed_and_what_would_confirm_them() {
	program 1 "$wrong" 3 4
	sed -i '/^verdicts.lane.a.wast/,$s/\(\tunconfirmed\t.*\)\t[^\t]*\t[^\t]*$/\1\twabt lacks gc\tORACLE="wabt v8"/' run
	gate 1
	equal "$(jq -r -L "$ROOT/mk/report" 'include "text"; text(true; "wastgate")' stdout | grep 'are unconfirmed')" \
		'2 failures are unconfirmed: wabt lacks gc. To confirm, set ORACLE="wabt v8"'
}
