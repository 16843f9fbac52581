# shellcheck shell=bash
# Whole hunts, on wasm2c with bugs planted in its output, and triage on a real compiler's failures.
# shellcheck source=tests/support/bugs.sh
. "$ROOT/tests/support/bugs.sh"

test_three_bugs_give_three_findings_which_are_known_once_adopted() {
	plant i32.le_u i32.load16_s i64.shr_s
	decline_vectors
	mkdir tests
	hunt 1 SEED=1 PROGRAMS=60 SUITE=tests SWITCHES=0
	equal "$(cut -f4 out/findings.tsv | grep -oE '^(i32.le_u|i32.load16_s|i64.shr_s)' | sort -u | xargs)" 'i32.le_u i32.load16_s i64.shr_s'
	# One of them may show in two ways.
	(($(wc -l <out/findings.tsv) <= 4))
	equal "$(cut -f5 out/findings.tsv | sort -u)" new
	exits 0 wastgate adopt REASON=known
	hunt 0 SEED=3 PROGRAMS=20 SUITE=tests SWITCHES=0

	plant i32.le_u i32.load16_s i64.shr_s 's/= I32_POPCNT(/= 1 + I32_POPCNT(/'
	decline_vectors
	hunt 1 SEED=1 PROGRAMS=20 SUITE=tests SWITCHES=0
	equal "$(grep $'\tnew\t' out/findings.tsv | cut -f1)" i32.popcnt.wast
	exits 0 wastgate adopt REASON=later
	equal "$(grep -c $'\tlater\t' baseline/local.*)" 1
	exits 0 wastgate check tests "${PLANTED_LANE[@]}"
}

test_adopting_lists_a_crash_with_no_assertion_and_excuses_nothing_else() {
	mkdir tests && write_sums tests/sums.wast
	echo '(module (func (export "f") (drop (v128.const i64x2 0 0))))' >tests/vector.wast
	wrap_wasm2c "$BREAK_ADD" && touch bugs.sed
	exits 1 wastgate check tests "${PLANTED_LANE[@]}"
	exits 0 wastgate triage
	echo '(module)' >tests/compiler-crash.wast
	exits 0 wastgate adopt out/findings/compiler-crash.wast REASON=known
	equal "$(<tests/compiler-crash.wast)" '(module)'
	equal "$(grep -v '^#' baseline/local.* | cut -f1,3 | sort -u)" $'tests/compiler-crash-2.wast\tcompiler-crash'
}

test_each_bug_of_the_corpus_is_one_finding_with_its_cure_and_its_first_release() {
	needs TEST_CACHE TEST_SYNTH TEST_SYNTH_OLD
	local lanes=(SUT=synth 'TARGET=rv32 thumb2' SYNTH_VERSION=0.89.0 "WASTGATE_CACHE=$TEST_CACHE")
	cp -R "$ROOT/corpus/wast/found" suite && mv suite/stack-argument-is-never-stored.wast .
	exits 0 wastgate baseline-update suite "${lanes[@]}" ACCEPT=known
	mv stack-argument-is-never-stored.wast suite
	exits 1 wastgate check suite "${lanes[@]}"
	exits 2 wastgate triage RELEASES=0.0.1
	holds stderr 'RELEASES names 0.0.1'
	exits 0 wastgate triage RELEASES=0.58.0
	# Only the one script that shows its bug in two functions gives two.
	equal "$(cut -f6 out/findings.tsv | sed 's/:.*//' | sort | uniq -d)" synth-thumb2=suite/reload-overwrites-popped-operand.wast
	equal "$(wc -l <out/findings.tsv)" "$(($(awk -F'\t' '$5 == "fail" || $8 == "compiler-crash" { print $1, $2 }' out/verdicts.tsv | sort -u | wc -l) + 1))"
	equal "$(grep $'\tnew\t' out/findings.tsv | cut -f4)" 'the sixth of twelve i32 arguments has the wrong value on Thumb-2'
	equal "$(grep constant-overwrites out/findings.tsv | cut -f7)" 'SYNTH_CONST_CSE=0 or SYNTH_RANGE_REALLOC=0'
	equal "$(grep i64-parameter-takes out/findings.tsv | cut -f4,9,11)" \
		$'the second of two i64 parameters has the wrong value on RV32\t0.58.0\tsynth-thumb2'
}

test_a_finding_keeps_only_the_switches_that_it_needs() {
	needs TEST_SYNTH
	{
		echo ';; switches for synth: SYNTH_UXTH_FOLD=0 SYNTH_BASE_CSE=0 SYNTH_NO_STACK_FWD=1'
		echo '(module (func (export "f") (param i32) (result i32) (i32.mul (local.get 0) (i32.const 3))))'
		echo '(assert_return (invoke "f" (i32.const 2)) (i32.const 6))'
	} >a.wast
	# Under one switch, this synth compiles a sum in the place of a product.
	cat >synth <<-END
		#!/bin/bash
		for word; do
			if [[ \${SYNTH_BASE_CSE-} && \$word == *.wasm ]]; then
				wasm2wat "\$word" | sed s/i32.mul/i32.add/ | wat2wasm - -o "changed-\${word##*/}" && word=changed-\${word##*/}
			fi
			words+=("\$word")
		done
		exec $(printf %q "$TEST_SYNTH") "\${words[@]}"
	END
	chmod +x synth
	exits 1 wastgate check a.wast SUT=synth TARGET=aarch64 SYNTH=./synth SUT_DEPS=synth
	exits 0 wastgate triage
	equal "$(cut -f1,7,8 out/findings.tsv)" $'i32.mul.wast\tleaving out SYNTH_BASE_CSE=0\tSYNTH_BASE_CSE=0'
	cp out/findings/i32.mul.wast found.wast
	exits 1 wastgate check found.wast SUT=synth TARGET=aarch64 SYNTH=./synth SUT_DEPS=synth
}

test_a_bug_that_the_optimiser_hides_is_cured_by_it() {
	needs TEST_CACHE TEST_SHARED
	local lane=(SUT=wasmtime-noopt TARGET=x86_64 WASMTIME_VERSION=39.0.0 "WASTGATE_CACHE=$TEST_CACHE")
	exits 0 wastgate wasmtime "${lane[@]}"
	exits 1 wastgate check "$TEST_SHARED/cases/engines/or-of-whole-shifts.wast" "${lane[@]}"
	exits 0 wastgate triage
	grep -q '^Cured by cranelift_opt_level=1.* the tier wasmtime' out/findings/*.md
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
	grep -q $'i32.popcnt crashes .*\tnew' out/findings.tsv

	plant "$popcnt 13 : 99/" 's/= I32_CLZ(\(\w*\))/= I32_CLZ(\1) + (last == 13 \&\& \1 == 13)/'
	decline_vectors
	list_failures narrow
	holds out/verdicts.tsv miscompile
	hunt 1 SEED=1 PROGRAMS=20 REDUCE_TRIALS=300 SUITE=narrow
	grep -q $'i32.popcnt gives the wrong value .*\tnew' out/findings.tsv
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
	for word in i32.popcnt br_table call_indirect several-results set-parameter i64.load8_u memory.size computed-constant; do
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

test_a_trap_that_only_shows_a_wrong_branch_becomes_a_wrong_value() {
	cat >a.wast <<-'END'
		(module (func (export "f") (block (block (block (br_table 2 1 0 1 (i32.const 2))) (return)) (unreachable))))
		(assert_return (invoke "f"))
	END
	plant br_table
	exits 1 wastgate check a.wast "${PLANTED_LANE[@]}"
	exits 0 wastgate triage
	holds out/findings.tsv 'wrong value'
	lacks out/findings/br_table*.wast unreachable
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
