# shellcheck shell=bash disable=SC2016,SC2154
# Work is reused exactly while everything that made it is the same.

# Prints the stages that a check has done anew, as SCRIPT/STAGE.
redone_by() {
	touch mark && sleep 0.02
	grade "$@"
	find out/work/scripts -maxdepth 3 -newer mark \( -name plan -o -name compiled -o -name verdicts \) |
		sed -E 's|.*/scripts/([a-z]+)[^/]*/([^/]*\.)?([a-z]+)/.*|\1/\3|' | grep -v control | sort | xargs
}

start() {
	mkdir suite && write_sums suite/a.wast && write_sums suite/b.wast
	wrap_wasm2c
	printf 'SUITE = suite\r\nWASM2C = ./compiler\r\nSUT_DEPS = compiler\r\n' >wastgate.mk
	grade 0 check
}

test_a_second_check_runs_no_compiler_and_an_edit_redoes_one_script() {
	start
	rm runs
	equal "$(redone_by 0 check)" ''
	[[ ! -e runs ]]
	sed -i '4s/5))/6))/' suite/b.wast
	touch -r suite/a.wast suite/b.wast
	equal "$(redone_by 1 check)" 'b/code b/finished b/image b/modules b/results'
}

test_a_replaced_compiler_compiles_again_whatever_its_date() {
	start
	grade 0 check SUT_DEPS=
	wrap_wasm2c ': rebuilt' && touch -d 2001-01-01 compiler
	equal "$(redone_by 0 check SUT_DEPS=)" 'a/code b/code'
	grade 0 check
	wrap_wasm2c "$BREAK_ADD" && touch -d 2000-01-01 compiler
	equal "$(redone_by 1 check)" 'a/code a/finished a/image a/results b/code b/finished b/image b/results'
	wrap_wasm2c
	grade 0 check
}

test_each_setting_redoes_what_it_bears_on() {
	start
	equal "$(redone_by 0 check TIMEOUT=11)" 'a/results b/results'
	equal "$(redone_by 0 check TIMEOUT=11 SUT_FLAGS=--no-debug-names | grep -o '\w/code' | xargs)" 'a/code b/code'
	holds runs --no-debug-names
	equal "$(redone_by 0 check TARGET=x86_64)" 'a/code a/finished a/image a/results b/code b/finished b/image b/results'
}

test_files_behind_a_wrapper_and_headers_count() {
	start
	wrap_wasm2c ". $PWD/behind"
	: >behind
	grade 0 check SUT_DEPS=behind
	echo "$BREAK_ADD" >behind
	grade 1 check SUT_DEPS=behind

	: >behind
	mkdir include && cp "$(dirname "$(realpath "$(type -P wasm2c)")")"/../include/wasm-rt*.h include
	grade 0 check SUT_DEPS=behind WASM2C_INCLUDE=include
	echo '// edited' >>include/wasm-rt.h
	equal "$(redone_by 0 check SUT_DEPS=behind WASM2C_INCLUDE=include | grep -o '\w/image' | xargs)" 'a/image b/image'
}

test_jobs_and_shards_do_not_change_the_verdicts() {
	mkdir suite && cp "$ROOT"/tests/cases/{wrong/{one-ulp,zero-sign},right/start-trap}.wast suite
	grade 1 check suite -j1
	mv out/verdicts.tsv serial && rm -r out
	grade 1 check suite -j8
	cmp out/verdicts.tsv serial

	for shard in 1 2 3 4; do
		wastgate check SUT=wasm2c suite SHARD=$shard/4 >/dev/null || (($? == 1))
		mkdir part$shard && cp out/shard.tsv part$shard
	done
	exits 1 wastgate merge 'SHARDS=part3 part1 part4 part2' OUT=merged
	cmp merged/verdicts.tsv serial
	exits 0 wastgate baseline-update 'SHARDS=part3 part1 part4 part2' OUT=merged
	grade 0 check suite

	refused() {
		exits 2 wastgate merge "SHARDS=$1" OUT=merged
		holds stderr "$2"
		[[ ! -e merged/verdicts.tsv ]]
	}
	refused 'part1 part2 part4' 'shard 3/4 is missing'
	refused 'part1 part2 part3 part4 part2' 'shard 2/4 is given twice'
	refused 'part1 part2 part3 part5' 'part5 holds no finished shard'
	grade 0 check suite SHARD=4/4 ISOLATE=1
	refused 'part1 part2 part3 out' 'different lanes, tools or settings'
	echo '(module)' >>suite/start-trap.wast
	grade 0 check suite SHARD=4/4
	refused 'part1 part2 part3 out' 'different suites'
	sed -i '$d' part1/shard.tsv
	refused 'part2 part3 part4 part1' damaged
}

# With -j1, these are enough for some jobs to carry two.
write_nine_scripts() {
	local number
	mkdir suite
	for number in {1..9}; do
		echo "(module (func (export \"f\") (result i32) (i32.const $number))) (assert_return (invoke \"f\") (i32.const $number))" >"suite/$number.wast"
	done
}

test_scripts_that_share_a_job_keep_their_own_work() {
	write_nine_scripts
	grade 0 check suite -j1
	local folder
	# Of these, at least one came second in its job.
	for folder in out/work/scripts/[19]_*; do
		mkdir -p out/work/try/alone && cp "$folder/script.wast" out/work/try/alone
		(cd out/work && bash home/mk/stage/all.sh try/alone wasm2c-aarch64)
		cmp "$folder"/*.image/script.elf out/work/try/alone/*.image/script.elf
	done
	touch mark && echo >>suite/9.wast
	grade 0 check suite -j1
	equal "$(find out/work/scripts -newer mark -name verdicts | grep -o '/[^/]*_')" /9_
}

test_a_loaded_program_runs_in_a_fork_and_any_other_in_a_new_process() {
	mkdir lanes elsewhere && ln -s "$WASTGATE_BIN" bin
	echo "${BASH@Q} ${WASTGATE_BIN@Q}/time-limit" >lanes/lane.loaded
	# shellcheck source=mk/stage/keep-loaded.sh
	. "$ROOT/mk/stage/keep-loaded.sh"
	keep_loaded lane
	cd elsewhere || return
	export LATER=set
	exits 3 time-limit --timeout 9 -- "$BASH" -c 'echo "$PPID $LATER ${PWD##*/} $# $0"; echo complaint >&2; exit 3' 'two words' ''
	equal "$(<stdout)" "${servers[0]} set elsewhere 1 two words"
	holds stderr complaint
	exits 139 time-limit --timeout 9 -- "$BASH" -c 'kill -SEGV $$'
	exits 124 time-limit --timeout 0.1 -- "$BASH" -c 'while :; do :; done'
	exits 0 time-limit --timeout 9 -- "$WASTGATE_BIN/time-limit" --help
	holds stdout 'usage: time-limit'
	exits 2 time-limit --timeout 9 -- "$BASH" -c 'kill -KILL $PPID; sleep 9'
	holds stderr 'a program that was kept loaded has been ended'
}

test_a_batch_gives_the_objects_that_the_plain_command_would() {
	grade 0 check "$ROOT/corpus/wast/linking.wast"
	cd out/work/scripts/linking_*/*.finished || return
	local flags source
	read -ra flags <../../../lanes/wasm2c-aarch64/prepared/flags
	for source in m*[0-9a-f].c; do
		clang "${flags[@]}" -c "$source" -o plain.o
		cmp plain.o "${source%.c}.o"
	done
	[[ -s plain.o ]]
}

# The last module has the same glue as the others, but a larger instance.
test_modules_share_glue_only_if_their_headers_are_equal_too() {
	for body in '(i32.const 7))' '(i32.add (i32.const 3) (i32.const 4)))' '(global.get 0)) (global (mut i32) (i32.const 7))'; do
		echo "(module (func (export \"f\") (result i32) $body) (assert_return (invoke \"f\") (i32.const 7))"
	done >a.wast
	grade 0 check a.wast
	equal "$(not_passing)" ''
	equal "$(grep -c glue out/work/scripts/a_*/*.finished/sources)" 2
}

test_two_runs_at_once_take_turns() {
	mkdir suite && write_sums suite/a.wast && warm_out
	wrap_wasm2c "$BREAK_ADD"
	wastgate check SUT=wasm2c suite WASM2C=./compiler &>first &
	grade 0 check suite
	exits 1 wait $!
	holds first 'a.wast:4: miscompile'
	grade 0 check suite
}

test_a_mark_that_a_kill_left_empty_is_made_again() {
	write_sums a.wast
	grade 0 check a.wast
	: >"$(echo out/work/scripts/a_*/*.image)/.made-from"
	rm out/work/scripts/a_*/*.image/.done-*
	grade 0 check a.wast
}
