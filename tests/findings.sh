# shellcheck shell=bash disable=SC2016
# `triage`, one whole hunt, and the parts of `hunt` that need no compiler. The slow tests have more hunts.
# shellcheck source=tests/support/bugs.sh
. "$ROOT/tests/support/bugs.sh"

test_a_planted_bug_is_new_then_adopted_then_known_then_mended() {
	plant 's/= I32_POPCNT(/= 1 + I32_POPCNT(/'
	decline_vectors
	mkdir suite
	hunt 1 SEED=5 PROGRAMS=10 REDUCE_TRIALS=300 SWITCHES=0 SUITE=suite
	equal "$(cut -f1,5- out/findings.tsv)" $'i32.popcnt.wast\tnew\t\t\t\t\t\t\t'
	holds out/findings.tsv 'i32.popcnt gives the wrong value for 0 on '
	holds out/findings/i32.popcnt.md 'Cured by nothing that was tried.'

	# No command that is refused touches what the hunt has found.
	cp -R out/findings before
	hunt 2 HUNT_SECOND=5
	hunt 2 HUNT_SECONDS=5m
	hunt 2 SHARD=3/2
	hunt 2 ADAPTERS=nowhere
	exits 2 wastgate triage
	diff -r before out/findings
	holds out/findings.tsv i32.popcnt

	exits 2 wastgate adopt
	holds stderr 'needs REASON='
	exits 0 wastgate adopt REASON='reported upstream'
	cmp {suite,out/findings}/i32.popcnt.wast
	holds baseline/local.* 'reported upstream'
	exits 0 wastgate check suite "${PLANTED_LANE[@]}"
	exits 0 wastgate triage
	equal "$(cut -f5,6 out/findings.tsv)" $'known\t'"wasm2c-$(uname -m)=suite/i32.popcnt.wast:$(grep -n assert_ suite/* | cut -d: -f1)"

	plant
	decline_vectors
	hunt 0 SEED=5 PROGRAMS=1 SUITE=suite
	holds stdout 'Mended: suite/i32.popcnt.wast'
}

test_a_hunt_finds_the_adapters_in_a_new_out() {
	exits 2 wastgate hunt SUT=toy "ADAPTERS=$ROOT/tests/adapters" "TOYCC=$ROOT/tests/adapters/toy/toycc" PROGRAMS=0
	holds stderr "toy-aarch64 ran none of the hunt's calls"
}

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
	equal "$(cut -f1,3 out/findings.tsv)" $'i32.mul.wast\t2\ni32.add.wast\t1'
	grep -q '2 x i32.mul gives the wrong value for .* (findings/i32.mul.wast)' out/report.txt
	holds out/findings/i32.mul.md 'wasm2c: '
	[[ $(head -n 1 out/findings/i32.mul.wast) == ';; expected i32:'*', got i32:'* ]]
	(($(cat out/findings/*.wast | wc -l) <= 12))

	rm runs
	exits 0 wastgate triage
	[[ ! -e runs ]]
	cp -R out/findings found
	grade 1 check out/findings "${compiler[@]}"
	equal "$(jq .blames.miscompile out/report.json)" 2

	# What is being graded stays, though it fails no more.
	wrap_wasm2c
	exits 0 wastgate triage
	equal "$(<out/findings.tsv)" ''
	diff -r found out/findings
	echo mine >out/findings/notes
	echo ';; mine' >>out/findings/i32.add.wast
	exits 0 wastgate clean
	equal "$(find out -type f | sort | xargs)" 'out/findings/i32.add.wast out/findings/notes'
}

test_triage_needs_a_check() {
	exits 2 wastgate triage SUT=wasm2c
	holds stderr 'holds no check to triage'
}

# made_up NAME BODY: prints a failure of a function with that body, which no reduction will change.
# LANE, SYMPTOM, MESSAGE, BLAME, REST (the fields after the blame), NEEDS and CURES may be set.
made_up() {
	mkdir -p "made-up/$1"
	echo "(module (func (export \"f\") (param \$x i32) (result i32) $2)) (invoke \"f\" (i32.const 1))" >"made-up/$1/script.wast"
	split_into "made-up/$1/modules" "made-up/$1/script.wast"
	printf '1\t%s\t%s\n' "${NEEDS-}" "${CURES-}" >"made-up/$1/reduced.cure"
	printf '%s\t%s\tmade-up/%s\t2\t1\t%s\t%s\t%s\tkey\t%s\t%b\n' "$1" "${LANE-lane}" "$1" "${SYMPTOM-wrong-value}" \
		"${MESSAGE-}" "$1" "${BLAME-miscompile}" "${REST-0\t\t\t$1.wast}" | tee "made-up/$1/reduced.failure"
}

# In the place of case.sh. A case that has no failure of its own passes when it is cut out.
do_jobs() {
	local job result folder name
	while read -r job result _ folder _; do
		case $job in
		probe) while read -r name _; do cp "made-up/$name/reduced.cure" "cases/$name.cure"; done <"$result" ;;
		reduce) cp -R "$folder" "$result" && { [[ ! -e $folder/reduced.failure ]] || cp "$folder/script.wast" "$result/reduced.wast"; } ;;
		describe) echo details >"$result/details" ;;
		esac
	done <cases/jobs
}

# publish STATUS [FLAG...]: the findings of ./failures, where no suspect explains another.
publish() {
	rm -rf cases && mkdir cases
	exits "$1" failure-group --cases cases --publish . --ledger ledger "${@:2}" -- bash -c "$(declare -f do_jobs); do_jobs" <failures
}

# publish_hunt STATUS: it has taken up every miscompile, and ./listed is in the baseline.
publish_hunt() {
	awk -F'\t' '$10 == "miscompile" { print $1 "\t1" }' failures >turns
	touch listed
	publish "$1" --turns turns --listed listed
}

count_findings() {
	local number
	for ((number = 1; number <= $#; number++)); do made_up $number "${!number}"; done >failures
	publish_hunt 1
	wc -l <findings.tsv
}

readonly X='(local.get $x)' ROTL='(i32.rotl (local.get $x) (local.get $x))'

test_a_finding_is_known_only_on_evidence() {
	local crash=compiler-crash silent='the compiler crashed: signal SIGABRT' wordy='the compiler crashed: signal SIGABRT: no register'
	made_up rotl "$ROTL" >listed
	made_up found "$ROTL" >failures
	publish_hunt 0
	equal "$(cut -f5,6 findings.tsv)" $'known\tlane=rotl.wast:1'

	SYMPTOM=crash made_up found "$ROTL" >failures
	publish_hunt 1
	made_up i32.rotl "$ROTL" >>listed
	publish_hunt 1
	equal "$(cut -f1 findings.tsv)" i32.rotl-2.wast
	made_up found "(i32.clz $ROTL)" >failures
	publish_hunt 1
	made_up found "(i32.add $X $ROTL)" >failures
	publish_hunt 1
	made_up found "$X (drop $ROTL)" >failures
	publish_hunt 1
	{ made_up found "$ROTL" && LANE=other made_up elsewhere "$ROTL"; } >failures
	publish_hunt 1
	equal "$(cut -f2,5 findings.tsv | sort | xargs)" 'lane known other new'

	CURES=-O0 made_up found "$ROTL" >failures
	publish_hunt 1
	NEEDS=-O3 made_up found "$ROTL" >failures
	publish_hunt 1

	made_up found "$ROTL" >failures
	made_up narrow "(i32.clz $ROTL)" >listed
	publish_hunt 1
	BLAME=left-open made_up open "$ROTL" >listed
	publish_hunt 1

	for MESSAGE in "$silent" "$silent: cc: line N: N Aborted" "$wordy"; do
		SYMPTOM=$crash made_up rotl "$ROTL" >listed
		SYMPTOM=$crash made_up found "$ROTL" >failures
		publish_hunt 0
		SYMPTOM=$crash made_up found "(i32.clz $X)" >failures
		if [[ $MESSAGE == "$wordy" ]]; then publish_hunt 0; else publish_hunt 1; fi
	done
}

test_scripts_that_look_alike_are_parted_by_their_cures_and_others_are_joined() {
	local sum="(i32.add (i32.add $X $X) $X)"
	{ CURES=--no-cse made_up 1 "$sum" && made_up 2 "$sum" && CURES='--no-cse --no-move' made_up 3 "(loop) $sum"; } >failures
	publish_hunt 1
	equal "$(cut -f3,7 findings.tsv | xargs)" '2 --no-cse 1'
	holds findings.tsv 'i32.add gives the wrong value, but not under --no-cse'
	holds findings/i32.add.md 'Cured by --no-cse.'
}

test_a_hunt_takes_first_what_is_unlike_the_listed_bugs_and_steers_away_from_those() {
	{ made_up rotl "$ROTL" && CURES=--no-cse made_up sum "(i32.add $X $X)"; } >listed
	{ made_up like "(i32.xor $X $ROTL)" && CURES=--no-cse made_up cured "(i32.clz $X)" && made_up unlike "(i32.ctz $X)"; } >failures
	: >turns
	publish 1 --turns turns --listed listed --take one --avoid avoided
	equal "$(cut -f1 turns)" unlike
	holds stdout '2 failures are not reduced'
	equal "$(cut -f2 avoided | xargs cut -f3 | sort | xargs)" 'i32.add i32.ctz i32.rotl'
}

test_what_may_be_a_security_matter_is_kept_apart_and_is_not_described() {
	printf 'lane\tRV32\tengine\nother\tRV32\tcompiler\n' >lanes
	{
		SYMPTOM=crash made_up dies "$ROTL"
		SYMPTOM=missing-trap MESSAGE='out of bounds memory access' made_up escapes "$ROTL"
		SYMPTOM=crash BLAME=unconfirmed REST=1 made_up once "$ROTL"
		SYMPTOM=missing-trap MESSAGE='integer overflow' made_up harmless "(i32.clz $X)"
		LANE=other SYMPTOM=crash made_up bare "(i32.ctz $X)"
	} >failures
	awk -F'\t' '$10 == "miscompile" { print $1 "\t1" }' failures >turns
	publish 1 --turns turns --lanes lanes
	equal "$(cut -f1,10 findings.tsv | sort | xargs)" 'i32.clz.wast i32.ctz.wast private/finding-2.wast private private/finding.wast private'
	holds findings/private/finding.md 'Report it privately'
	equal "$(grep -rl rotl stdout findings.tsv findings | grep -vc ^findings/private/)" 0
	holds findings/private/unsorted/lane-once-in-batch.wast rotl

	bash "$ROOT/.github/actions/gate/hide-private.sh" . >said
	holds said WASTGATE_PASSPHRASE
	equal "$(grep -rl rotl findings || true)" ''
	[[ -e findings/i32.clz.wast ]]
}

test_a_script_that_only_looks_like_a_finding_is_kept_beside_it() {
	{ made_up 1 "(i32.add $X (i32.div_s $X $X))" && made_up 2 "(i32.rem_u (i32.rem_u $X $X) $X)"; } >failures
	publish_hunt 1
	equal "$(wc -l <findings.tsv) $(cat findings/*.wast | grep -c 'div_s\|rem_u')" '1 2'
	head -n 1 failures >listed
	publish_hunt 1
	equal "$(cut -f5 findings.tsv | sort | xargs)" 'known new'
}

test_a_hunt_keeps_and_counts_each_failure_that_is_in_no_finding() {
	BLAME=emulator made_up torn "$ROTL" >failures
	publish_hunt 0
	holds stdout "1 failure is the emulator's fault"

	BLAME=unconfirmed REST='0\twabt has no gc\tORACLE=v8\tgc.wast' made_up gc "$ROTL" >failures
	publish 0
	holds stdout '1 failure is unconfirmed: wabt has no gc. To confirm them, set ORACLE=v8.'
	publish_hunt 1
	holds findings/unsorted/lane-gc.wast i32.rotl
	cp failures listed
	publish_hunt 0
	holds stdout 'known from gc.wast'

	SYMPTOM=crash BLAME=unconfirmed REST=1 made_up flaky "$ROTL" | tee listed >failures
	publish_hunt 1
	holds stdout 'did not repeat'

	made_up alone "$ROTL" >failures && rm made-up/alone/reduced.failure
	publish_hunt 1
	holds stdout 'cut out of their scripts, the calls pass'

	: >turns
	publish 1 --turns turns
	holds stdout '1 failure is not reduced'
	equal "$(find findings -name '*.wast' | wc -l)" 4
	equal "$(cut -f1-3 findings/unsorted.tsv)" $'unsorted/lane-alone.wast\tlane\t1'
}

test_only_what_a_triage_wrote_is_ever_replaced() {
	files() { (cd findings && find . -type f | sort | cut -c3- | xargs); }
	made_up 1 "$ROTL" >failures
	publish_hunt 1
	# A triage that gives the same script does not make it the triage's.
	publish 0
	made_up 1 "(i32.clz $X)" >failures
	publish 0
	equal "$(files)" 'earlier/i32.rotl.md earlier/i32.rotl.wast i32.clz.md i32.clz.wast'

	echo mine | tee -a findings/i32.clz.md >findings/i32.rotl.wast
	made_up 1 "(i32.rotl $X (i32.const 1))" >failures
	publish_hunt 1
	equal "$(cut -f1 findings.tsv) $(<findings/i32.rotl.wast)" 'i32.rotl-2.wast mine'
	made_up 1 "(i32.ctz $X)" >failures
	publish 0
	: >failures
	publish 0
	equal "$(files)" "$(echo earlier/i32.rotl{-2,}.{md,wast} i32.clz.{md,wast} i32.rotl.wast)"
}

test_rounds_double_until_the_time_is_up_and_too_few_calls_are_not_enough() {
	mkdir hunt && touch hunt/{rounds,a.lessons}
	round() { hunt-round --hunt hunt --seconds 5 --shard 2/3 "$@"; }
	for firsts in 20 '80 140' '200 260' ''; do
		equal "$(round --next a | cut -f3 | xargs)" "$firsts"
		[[ ! $firsts ]] || round --took $((1000 * $(wc -w <<<"$firsts"))) >progress
	done
	equal "$(xargs <progress) $(round --repeat)" '5 100 300'
	printf 'a\t400\t100\t\n' >hunt/tally
	exits 0 round --coverage a
	printf 'a\t1\t0\tno gc; set ORACLE=v8\n' >>hunt/tally
	exits 1 round --coverage a
	holds stdout 'no oracle could answer 1 of the calls: no gc; set ORACLE=v8.'
}

test_a_long_sum_hides_no_other_bug_and_one_bug_may_show_in_many_ways() {
	local x='(local.get $x)' jump='(block $b (br_table $b (local.get $x)))'
	local sum="(i32.add (i32.add $x $x) (i32.add $x $x))"
	equal "$(count_findings "$sum" "(i32.add $sum (i32.div_s $x $x))" "$jump $sum")" 3
	equal "$(count_findings "$sum" "(i32.xor $sum $x)")" 1
	equal "$(count_findings "(i32.add $x (i32.div_s $x $x))" "(i32.rem_u (i32.rem_u $x $x) $x)")" 1
	equal "$(count_findings "(i32.div_s $x $x)" "(i32.rem_u $x $x)")" 2
	equal "$(count_findings "$jump (i32.add $x $x)" "$jump (return $x)")" 1
	equal "$(count_findings "(if $x (then)) $sum" "(block (br_if 0 $x)) (return $sum)")" 1
	equal "$(count_findings "(local i64) (i32.wrap_i64 (i64.add (local.get 1) (local.get 1)))" "$sum")" 2
}

test_a_long_message_of_a_crash_is_the_same_whatever_the_length_of_its_numbers() {
	local thread
	for thread in 1 1234567; do
		mkdir -p "$thread/lane.results"
		echo '(module (func))' >"$thread/script.wast"
		split_into "$thread/modules" "$thread/script.wast"
		printf '1\tcompiler-crash\t%.400s\n' "signal SIGABRT: thread $thread $(printf 'went wrong %.0s' {1..50})" |
			diff-verdict "$thread/modules/split" >"$thread/lane.results/rows"
		printf 'lane\tkey\t%s\n' "$thread"
	done | failure-list >failures
	equal "$(record-field failure failures message | uniq -c | awk '{ print $1, $2, $3, $4 }')" '2 the compiler crashed:'
}
