# shellcheck shell=bash
# Runs that are killed, and disks that fill.

grade_for_reference() {
	mkdir suite && cp "$ROOT"/tests/cases/wrong/*.wast "$ROOT"/corpus/wast/{linking,memory}.wast suite
	exits 1 wastgate check suite SUT=wasm2c OUT=reference
}

test_a_run_killed_at_any_moment_ends_with_the_same_verdicts() {
	grade_for_reference
	wrap_wasm2c "$BREAK_ADD"
	RANDOM=7
	local round compiler
	set -m
	for round in {1..30}; do
		# Turns with a damaged compiler leave results that must never be mixed in.
		((round % 3)) && compiler=wasm2c || compiler=./compiler
		wastgate check suite SUT=wasm2c WASM2C=$compiler -j4 &>/dev/null &
		sleep "$((RANDOM % 2)).$((RANDOM % 10))"
		kill -KILL -- -$! 2>/dev/null || true
		wait $! || true
		((round % 10 == 0)) || continue
		exits 1 wastgate check suite SUT=wasm2c
		cmp out/verdicts.tsv reference/verdicts.tsv
	done
}

test_a_full_disk_gives_an_error_and_no_wrong_result() {
	grade_for_reference
	mkdir disk
	cat >fill <<-'END'
		set -eu
		mount -t tmpfs -o size=40m none disk
		check() { "$ROOT/mk/front/wastgate" check suite SUT=wasm2c OUT=disk/out &>log && echo 0 || echo $?; }
		for free in 16 300 900 1300 1700 2200 2800 3600; do
			rm -rf disk/out && head -c $((40 * 1024 - free))K /dev/zero >disk/filler
			status=$(check)
			[[ $status == 2 && ! -e disk/out/verdicts.tsv ]] || cmp disk/out/verdicts.tsv reference/verdicts.tsv
			echo "$status"
			rm disk/filler
			[[ $(check) == 1 ]] && cmp disk/out/verdicts.tsv reference/verdicts.tsv || exit
		done
	END
	unshare --map-root-user --mount bash fill >statuses
	(($(grep -c 2 statuses) >= 5))
}

test_a_compiler_that_eats_memory_is_stopped() {
	compile-each -- dd if=/dev/zero of=/dev/null bs=6G count=99 iflag=fullblock <<<module >stdout
	holds stdout $'compiler-crash\ttook more than 4 GiB of memory'
}
