# shellcheck shell=bash
# Whole hunts, on wasm2c with bugs planted in its output, and triage on a real compiler's failures.
# shellcheck source=tests/support/bugs.sh
. "$ROOT/tests/support/bugs.sh"

hunt() {
	exits "$1" wastgate hunt SUT=wasm2c TARGET=x86_64 WASM2C=./compiler SUT_DEPS='compiler bugs.sed' "${@:2}"
}

# This wasm2c aborts on any vector, which is a finding too.
planted_findings() {
	cut -f4 out/findings.tsv | grep -v 'compiler crashed' | sed 's/.* with //' | sort | xargs
}

test_three_bugs_give_three_findings_which_a_baseline_makes_known() {
	plant i32.le_u i32.load16_s i64.shr_s
	hunt 1 SEED=1 PROGRAMS=140
	equal "$(planted_findings | grep -oE 'i32.le_u|i32.load16_s|i64.shr_s' | sort | xargs)" 'i32.le_u i32.load16_s i64.shr_s'
	equal "$(wc -l <out/findings.tsv) $(cut -f5 out/findings.tsv | sort -u)" '4 new'
	mkdir tests && cp out/findings/*.wast tests

	exits 0 wastgate baseline-update tests SUT=wasm2c TARGET=x86_64 WASM2C=./compiler
	hunt 0 SEED=2 PROGRAMS=40 SUITE=tests
	holds stdout '(known)'
	plant i32.le_u i32.load16_s i64.shr_s br_table
	hunt 1 SEED=2 PROGRAMS=40 SUITE=tests
	equal "$(grep -c 'br_table.*new$' out/findings.tsv) $(grep -c 'new$' out/findings.tsv)" '1 1'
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

test_a_hunt_that_is_interrupted_keeps_what_it_has_found() {
	plant i32.le_u
	"$ROOT/mk/front/wastgate" hunt SUT=wasm2c TARGET=x86_64 WASM2C=./compiler SEED=1 PROGRAMS=100000 >stdout &
	until grep -qs i32.le_u out/findings.tsv; do kill -0 $! && sleep 0.2; done
	kill $! && ! wait $!
	no_process_is_left
	holds out/findings/i32.le_u.wast assert_return
	exits 0 wastgate clean
	[[ ! -e out ]]
}

test_eight_hundred_failures_of_an_image_are_a_few_short_findings() {
	needs TEST_SHARED TEST_SYNTH_OLD
	exits 1 wastgate check official "TESTSUITE=$TEST_SHARED/testsuite" SUT=synth-image TARGET=thumb2 "SYNTH=$TEST_SYNTH_OLD"
	exits 0 wastgate triage
	lacks stdout 'In no finding'
	(($(wc -l <out/findings.tsv) <= 27))
	(($(wc -l out/findings/*.wast | awk '$1 <= 12' | wc -l) * 2 >= $(wc -l <out/findings.tsv)))
	for word in i32.popcnt br_table call_indirect several-results local.set i64.load8_u memory.size computed-constant; do
		holds out/findings.tsv $word
	done
}

test_a_seed_and_a_count_repeat_a_hunt_whatever_the_jobs() {
	plant i32.le_u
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
