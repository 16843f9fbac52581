# shellcheck shell=bash disable=SC2016
# verdict-gate alone, on runs that are made up.
# shellcheck source=tests/support/runs.sh
. "$ROOT/tests/support/runs.sh"

baseline=baseline/local.lane.tsv

# Each script gives a baseline up to its line ';; Then:', and the run from there on.
test_each_case_gives_the_changes_beside_it() {
	local case name names=()
	for case in "$ROOT"/tests/cases/gate/*.wast; do
		name=$(basename "$case" .wast) && names+=("$name")
		rm -rf baseline && mkdir baseline
		sed '/^;; Then:/,$d' "$case" >a.wast
		[[ ! -s a.wast ]] || { run_of a.wast >run && gate 0 --update; }
		awk '{ print is_now ? $0 : "" } /^;; Then:/ { is_now = 1 }' "$case" >a.wast
		run_of a.wast | verdict-gate --baselines baseline >"$name.json" || true
	done
	mkdir got
	changes "${names[@]/%/.json}" | awk -v names="${names[*]}" '
		BEGIN { split(names, name) } /^status/ { file = "got/" name[++count] ".expected" } { print >file }'
	diff -ru -x '*.wast' "$ROOT/tests/cases/gate" got
}

# many COUNT [DECLINED]: a script of so many assertions, of which the first few are declined.
many() {
	awk -v count="$1" -v declined="${2-0}" 'BEGIN {
		print "(module)"
		for (i = 1; i <= count; i++)
			print "(assert_return (invoke \"f\") (i32.const " i "))" (i <= declined ? " ;; declined no" : "")
	}' >a.wast
	run_of a.wast >run
}

test_a_collapse_takes_over_a_tenth_and_at_least_a_hundred() {
	many 1499 && gate 0 --update
	many 1499 150 && gate 0
	many 1499 151 && gate 1
	holds stdout '"kind": "collapse"'
	gate 1 --update
	SHARD='1\t2' many 1499 151 && gate 0

	rm $baseline && many 200 && gate 0 --update
	many 200 99 && gate 0
	many 200 100 && gate 1
	gate 0 --update --accept known
	gate 0
}

test_outside_your_own_scripts_what_never_ran_is_a_notice() {
	printf '%s\n' '(module)' '(assert_return (invoke "f") (i32.const 1))' '(assert_return (invoke "g") (i32.const 2))' >a.wast
	FAMILY=official run_of a.wast >run && gate 0 --update
	sed -i -e '3s/$/ ;; return i32:9 | decline:2/' -e '$a (assert_frob) ;; unsupported no' a.wast
	FAMILY=official run_of a.wast >run && gate 0
	equal "$(changes stdout)" $'status 0\n3 new-decline notice\n4 not-run notice'
	gate 1 --coverage
}

test_a_failure_that_was_left_open_may_not_become_a_miscompile() {
	printf '%s\n' '(module)' '(assert_return (invoke "f") (i32.const 1)) ;; return i32:9' >a.wast
	run_of a.wast >unconfirmed
	sed s/unconfirmed/left-open/g unconfirmed >run && gate 1
	equal "$(changes stdout) $(jq -c .blames stdout)" \
		$'status 1\n2 left-open red {"miscompile":0,"left-open":1,"wrong-expectation":0,"unconfirmed":0,"emulator":0}'
	gate 0 --update
	sed s/unconfirmed/miscompile/g unconfirmed >run && gate 1
	equal "$(changes stdout)" $'status 1\n2 worse-failure red'
}

test_each_twin_keeps_its_own_reason() {
	local twin='(assert_return (invoke "f") (i32.const 1))'
	printf '%s\n' '(module)' "$twin" "$twin" "$twin" >a.wast
	run_of a.wast >run && gate 0 --update
	sed -i '4s/$/ ;; return i32:9/' a.wast && run_of a.wast >run && gate 0 --update --accept third
	sed -i '2s/$/ ;; return i32:9/' a.wast && run_of a.wast >run && gate 0 --update --accept first
	sed -i '2s/ ;;.*//' a.wast && run_of a.wast >run && gate 0 --update
	equal "$(awk -F'\t' '$3 == "fail" { print $7 }' $baseline)" third
}

test_an_update_waits_for_another_and_keeps_its_entries() {
	many 1 && SHARD='1\t2' run_of a.wast >run && gate 0 --update
	mv $baseline first
	cp a.wast b.wast && SHARD='2\t2' run_of b.wast >run

	exec 9<baseline && flock 9
	verdict-gate --baselines baseline --update run >/dev/null 9<&- &
	until [[ -e $baseline ]] || grep -q -- "-> FLOCK .* $! " /proc/locks; do sleep 0.05; done
	cp first $baseline
	exec 9<&-
	wait $!
	equal "$(grep -v '^#' $baseline | cut -f1 | xargs)" 'a.wast b.wast'
}

test_a_change_of_flags_is_recorded_like_a_version() {
	flags() { jq -c '.lanes[].tools[] | [.version, .changed, .was]' stdout; }
	FLAGS=-O1 many 1 && gate 0 --update
	gate 0
	equal "$(flags)" '["-O1",false,null]'
	FLAGS=-O2 many 1 && gate 0
	equal "$(flags)" '["-O2",true,"-O1"]'
	many 1 && gate 0
	equal "$(flags)" '["",true,"-O1"]'
}

test_reasons_that_differ_only_in_where_are_one_cause() {
	local reason
	many 1
	for reason in 'i64 at 12' 'i64 at -3.5' 'a 64-bit load' 'see §4.5.5, #931' 'opcode 0x12 at 0x1234'; do
		echo "(invoke \"f\") ;; declined $reason"
	done >>a.wast
	run_of a.wast >run && gate 0
	equal "$(jq -r '.causes[] | "\(.directives) \(.cause)"' stdout)" \
		$'2 i64 at N\n1 a 64-bit load\n1 see §4.5.5, #931\n1 opcode 0x12 at N'
}
