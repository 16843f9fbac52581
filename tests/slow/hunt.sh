# shellcheck shell=bash
# Whole hunts, on wasm2c with bugs planted in its output, and triage on a real compiler's failures.
# shellcheck source=tests/support/bugs.sh
. "$ROOT/tests/support/bugs.sh"

# This wasm2c aborts on any vector, which is a finding too.
planted_findings() {
	cut -f4 out/findings.tsv | grep -v 'compiler crashed' | sed 's/.* with //' | sort | xargs
}

test_three_bugs_give_three_findings_which_a_baseline_makes_known() {
	plant i32.le_u i32.load16_s i64.shr_s
	hunt 1 SEED=1 PROGRAMS=140
	equal "$(planted_findings | grep -oE 'i32.le_u|i32.load16_s|i64.shr_s' | sort -u | xargs)" 'i32.le_u i32.load16_s i64.shr_s'
	# One of them may show in two ways.
	(($(wc -l <out/findings.tsv) <= 5))
	equal "$(cut -f5 out/findings.tsv | sort -u)" new
	mkdir tests && cp out/findings/*.wast tests
	list_failures tests

	# A failure that will not shrink to the listed script is new, until it is listed too.
	local status=0
	wastgate hunt SUT=wasm2c "TARGET=$(uname -m)" WASM2C=./compiler SUT_DEPS='compiler bugs.sed' \
		SEED=2 PROGRAMS=40 SUITE=tests >stdout || status=$?
	((status < 2 && $(cut -f5 out/findings.tsv | grep -c known) >= 2))
	cp -n out/findings/*.wast tests || true
	list_failures tests
	hunt 0 SEED=2 PROGRAMS=40 SUITE=tests
	plant i32.le_u i32.load16_s i64.shr_s 's/= I32_POPCNT(/= 1 + I32_POPCNT(/'
	hunt 1 SEED=1 PROGRAMS=20 SUITE=tests
	cut -f4,5 out/findings.tsv | grep 'new$' >new
	holds new i32.popcnt
	equal "$(grep -vc i32.popcnt new)" 0
}

test_shards_divide_the_programs() {
	needs TEST_WASMTIME
	local shard total=0
	calls() { sed -n 's/.* of \([0-9]*\) calls ran.*/\1/p' stdout; }
	for shard in 1/2 2/2 1/1; do
		exits 0 wastgate hunt SUT=wasmtime TARGET=x86_64 "WASMTIME_LIB=$TEST_WASMTIME" SEED=3 PROGRAMS=50 SHARD=$shard
		[[ $shard == 1/1 ]] || ((total += $(calls)))
	done
	equal "$total" "$(calls)"
}

test_a_hunt_that_is_killed_changes_no_finding_and_loses_none() {
	plant i32.le_u
	decline_vectors
	mkdir -p out/findings && echo mine >out/findings/notes
	"$ROOT/mk/front/wastgate" hunt SUT=wasm2c TARGET=x86_64 WASM2C=./compiler SEED=1 PROGRAMS=100000 >log &
	until grep -qs i32.le_u out/work/unfinished/*/findings.tsv; do
		kill -0 $!
		sleep 0.2
	done
	kill $!
	exits 143 wait $!
	no_process_is_left
	equal "$(ls out/findings)" notes
	holds log 'is in out/work/unfinished/'

	plant
	decline_vectors
	hunt 0 SEED=1 PROGRAMS=10
	holds out/findings/earlier/i32.le_u.wast assert_return
	exits 0 wastgate clean
	equal "$(find out -type f)" out/findings/notes
}

test_a_listed_wrong_value_excuses_no_crash_and_a_narrow_bug_no_broad_one() {
	local popcnt='1i static unsigned last;
		s/= I32_POPCNT(\(\w*\))/= last = \1 == 305419896u ?' crash='(*(volatile u32*)16 = 1)'
	mkdir value narrow
	echo '(module (func (export "f") (param i32) (result i32) (i32.popcnt (local.get 0))))
		(assert_return (invoke "f" (i32.const 305419896)) (i32.const 13))' >value/a.wast
	sed 's/(i32.popcnt (local.get 0))/(i32.clz &)/; s/const 13/const 28/' value/a.wast >narrow/a.wast

	plant "$popcnt 7 : $crash/"
	decline_vectors
	list_failures value
	hunt 1 SEED=1 PROGRAMS=20 REDUCE_TRIALS=300 SUITE=value
	holds out/findings.tsv $'crash with i32.popcnt\tnew'

	plant "$popcnt 13 : 99/" 's/= I32_CLZ(\(\w*\))/= I32_CLZ(\1) + (last == 13 \&\& \1 == 13)/'
	decline_vectors
	list_failures narrow
	holds out/verdicts.tsv miscompile
	hunt 1 SEED=1 PROGRAMS=20 REDUCE_TRIALS=300 SUITE=narrow
	holds out/findings.tsv $'wrong value with i32.popcnt\tnew'
}

test_crashes_that_no_oracle_confirms_are_kept_and_can_be_listed() {
	# This oracle gets i64.extend8_s wrong, and so is not asked about sign extension.
	cat >oracle <<-'END'
		#!/bin/bash
		for module in $(grep -las sign-extension ./*.wasm); do
			wasm2wat --enable-all "$module" | sed 's/i64.extend8_s/nop/' >x.wat && wat2wasm --enable-all x.wat -o "$module"
		done 2>/dev/null
		exec spectest-interp "$@"
	END
	chmod +x oracle
	export SPECTEST_INTERP=./oracle
	plant
	decline_vectors
	hunt 0 SEED=1 PROGRAMS=10
	holds stdout 'no oracle could answer'

	plant 's/= (u32)(s32)(s\(8\|16\))(u\(8\|16\))/= (*(volatile u32*)16 = 1) + /'
	decline_vectors
	hunt 1 SEED=1 PROGRAMS=10
	holds stdout 'unconfirmed: '
	cp -R out/findings/unsorted suite && write_sums suite/sums.wast
	list_failures suite
	exits 0 wastgate triage
	holds stdout 'unconfirmed: '
	hunt 0 SEED=1 PROGRAMS=10 SUITE=suite
	holds stdout 'known from suite/'
}

test_a_hunt_in_which_little_ran_is_not_valid() {
	# It takes the small modules that try the lane, and one program.
	cat >compiler <<-END
		#!/bin/bash
		for word; do [[ \$word != *.wasm ]] || module=\$word; done
		if [[ \$module ]] && ((\$(stat -c %s "\$module") > 300)); then
			[[ ! -e $PWD/taken ]] && { wasm2c "\$@"; } 2>/dev/null && exec touch "$PWD/taken"
			echo 'error: not supported' >&2 && exit 1
		fi
		exec wasm2c "\$@"
	END
	chmod +x compiler && touch bugs.sed
	hunt 2 SEED=1 PROGRAMS=100
	holds stderr 'under a quarter'
	[[ ! -e out/findings ]]
}

test_eight_hundred_failures_of_an_image_are_a_few_short_findings() {
	needs TEST_SHARED TEST_SYNTH_OLD
	exits 1 wastgate check official "TESTSUITE=$TEST_SHARED/testsuite" SUT=synth-image TARGET=thumb2 "SYNTH=$TEST_SYNTH_OLD"
	exits 0 wastgate triage
	lacks stdout 'in no finding'
	(($(wc -l <out/findings.tsv) <= 30))
	(($(wc -l out/findings/*.wast | awk '$1 <= 12' | wc -l) * 2 >= $(wc -l <out/findings.tsv)))
	for word in i32.popcnt br_table call_indirect several-results local.set i64.load8_u memory.size computed-constant; do
		holds out/findings.tsv $word
	done
}

test_a_seed_and_a_count_repeat_a_hunt_whatever_the_jobs() {
	plant 's/= I32_POPCNT(/= 1 + I32_POPCNT(/'
	decline_vectors
	hunt 1 SEED=1 PROGRAMS=20 -j4
	hunt 1 SEED=1 PROGRAMS=20 OUT=again -j1
	diff out/findings.tsv again/findings.tsv
	diff -r -x '*.md' out/findings again/findings
}

# wasm2wat folds all that follows such a block wrongly.
test_a_reduction_gets_past_a_block_with_parameters_and_leaves_no_idle_type() {
	cat >a.wast <<-'END'
		(module (global $g (mut i64) (i64.const 0))
		  (func (export "set") (param i64) (result f64) (local f32)
		    (f64.const 1)
		    (block (param f64) (result f64) (f64.const 2) (f64.copysign) (br_if 0 (i32.const 0)))
		    (f64.const 3) (local.tee 1 (f32.const 5)) (drop)
		    (global.set $g (i64.sub (i64.const 0) (local.get 0)))
		    (f64.copysign) (f64.ceil))
		  (func (export "get") (result i64) (global.get $g))
		  (func (export "jump") (result f64) (local f64)
		    (block (block (block (br_table 0 1 2 1 (i32.const 2)))) (drop (local.tee 0 (f64.const 9))))
		    (f64.neg (local.get 0))))
		(invoke "set" (i64.const 2))
		(assert_return (invoke "get") (i64.const -2))
		(assert_return (invoke "jump") (f64.const -0))
	END
	plant global.set br_table
	grade 1 check a.wast TARGET=x86_64 WASM2C=./compiler
	exits 0 wastgate triage
	equal "$(cut -f1 out/findings.tsv | sort | xargs)" 'br_table-local.set.wast global.get-global.set-i64.wast'
}
