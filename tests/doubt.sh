# shellcheck shell=bash disable=SC2016
# State in doubt, the bound on hangs, and lanes without bounds checks.

# A wasm2c that declines a module with the export "declined", and goes wrong at certain constants.
write_faulty_compiler() {
	wrap_wasm2c '! grep -q declined "$c" || { echo "no such luck" >&2 && exit 1; }
		sed -i "s/= 6001u;/&__builtin_trap();/; s/= 6002u;/&for (;;) __asm__ volatile(\"\");/
			s/= 6003u;/= 1u;/; s/= 6004u;/&UNREACHABLE;/
			s/= 6005u;/&for (volatile int i = 0; i < 40000000; i++) {}/" "$c"'
}

# Each line that does not pass ends in ";;" and the start of its verdict and detail.
graded_as_marked() {
	local line mark
	equal "$(awk -F'\t' '$5 != "pass" { print $3 }' out/verdicts.tsv | xargs)" "$(grep -n ';;' a.wast | cut -d: -f1 | xargs)"
	while IFS=: read -r line mark; do
		awk -F'\t' -v line="$line" '$3 == line { print $5 ": " $6 }' out/verdicts.tsv >row
		[[ $(<row) == "${mark#*;; }"* ]] || fail "line $line is '$(<row)', not '${mark#*;; }'"
	done < <(grep -n ';;' a.wast)
}

write_doubts() {
	cat >a.wast <<-'END'
		(module $m (memory (export "memory") 1) (table (export "table") 2 funcref)
		  (func (export "load") (param i32) (result i32) (i32.load8_u (local.get 0)))
		  (func (export "wrong") (param i32) (result i32) (i32.add (i32.load8_u (local.get 0)) (i32.const 6003)))
		  (func (export "crash") (param i32) (result i32) (i32.add (i32.load8_u (local.get 0)) (i32.const 6001)))
		  (func (export "trap") (param i32) (result i32) (i32.add (i32.load8_u (local.get 0)) (i32.const 6004)))
		  (func (export "call") (result i32) (call_indirect (result i32) (i32.const 0)))
		  (func (export "luck") (result i32) (select (i32.const 1) (i32.const 6003) (i32.load8_u (i32.const 0)))))
		(register "m" $m)
		(module (import "m" "memory" (memory 1)) (import "m" "table" (table 2 funcref)) ;; declined
		  (data (i32.const 0) "\05") (elem (i32.const 0) $f) (func $f (export "declined") (result i32) (i32.const 3)))
		(assert_return (invoke $m "load" (i32.const 1)) (i32.const 0))
		(assert_return (invoke $m "load" (i32.const 0)) (i32.const 5)) ;; skipped: not compared: an earlier step left other state, in which
		(assert_return (invoke $m "call") (i32.const 3)) ;; skipped: not compared: an earlier step left other state, in which
		(assert_return (invoke $m "wrong" (i32.const 1)) (i32.const 6003)) ;; fail: miscompile: expected i32:6003, got i32:1
		(assert_return (invoke $m "wrong" (i32.const 0)) (i32.const 6008)) ;; fail: miscompile: expected i32:6003, got i32:1
		(assert_return (invoke $m "crash" (i32.const 0)) (i32.const 6006)) ;; fail: miscompile: expected i32:6001, got a crash
		(assert_return (invoke $m "trap" (i32.const 0)) (i32.const 6009)) ;; fail: miscompile: expected i32:6004, got a trap
		(assert_return (invoke $m "luck") (i32.const 1)) ;; fail: miscompile: expected i32:6003, got i32:1
		(module (import "m" "memory" (memory 1)) ;; skipped: not compared: an earlier step left other state, in which
		  (func $check (if (i32.eqz (i32.load8_u (i32.const 0))) (then unreachable))) (start $check) (func (export "f")))
		(assert_return (invoke "f")) ;; skipped: it could not be instantiated

		(module (global $g (mut i32) (i32.const 0))
		  (func (export "set and crash") (global.set $g (i32.const 1)) (global.set $g (i32.const 6001)))
		  (func (export "pure") (result i32) (i32.const 6003))
		  (func (export "get") (result i32) (global.get $g)))
		(assert_return (invoke "set and crash")) ;; fail: miscompile: expected no result, got a crash
		(assert_return (invoke "pure") (i32.const 6003)) ;; fail: miscompile: expected i32:6003, got i32:1
		(assert_return (invoke "get") (i32.const 6001)) ;; skipped: not compared: an earlier step left other state, in which
	END
}

# The line and marks of each skip.
skips() {
	record-field verdict out/work/scripts/a_*/*.results/rows line verdict marks | awk '$2 == "skipped" { print $1 ":" $3 }' | xargs
}

test_the_oracle_is_given_the_history_that_the_code_had() {
	write_faulty_compiler
	write_doubts
	grade 1 check a.wast WASM2C=./compiler
	graded_as_marked
	equal "$(skips)" '12:d--- 13:d--- 19:d--- 21:d--- 29:----'

	grade 1 check a.wast WASM2C=./compiler ORACLE=none
	equal "$(skips)" '12:du-- 13:du-- 14:du-- 15:du-- 17:du-- 19:du-- 21:du-- 29:-u--'
	equal "$(detail_at 28)" 'unconfirmed: expected i32:6003, got i32:1'
}

# Only the compiler's code dawdles, so that call shows which limit it has. The count is long for both.
test_many_hangs_are_cut_short_and_slow_code_still_passes() {
	write_faulty_compiler
	cat >a.wast <<-'END'
		(module (func (export "f") (param i32) (result i32) (local i32)
		  (if (i32.eq (local.get 0) (i32.const 0)) (then (return (i32.const 6002))))
		  (if (i32.eq (local.get 0) (i32.const 1)) (then (return (i32.const 6005))))
		  (loop (local.set 1 (i32.xor (i32.mul (local.get 1) (i32.const 3)) (local.get 0)))
		    (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))
		  (i32.ne (local.get 1) (i32.const 9))))
		(assert_return (invoke "f" (i32.const 1)) (i32.const 6005))
	END
	for _ in {1..8}; do
		echo '(assert_return (invoke "f" (i32.const 0)) (i32.const 6002)) ;; fail: miscompile: expected i32:6002, got a hang'
	done >>a.wast
	cat >>a.wast <<-'END'
		(assert_return (invoke "f" (i32.const 1)) (i32.const 6005)) ;; fail: miscompile: expected i32:6005, got a hang
		(assert_return (invoke "f" (i32.const 60000000)) (i32.const 1))
		(assert_return (invoke "f" (i32.const 2)) (i32.const 1))
	END
	grade 1 check a.wast WASM2C=./compiler TIMEOUT=0.7
	graded_as_marked
}

test_what_needs_bounds_checks_is_not_run_in_a_lane_without_them() {
	mkdir adapters
	cp -r "$ROOT"/tests/adapters/toy* adapters
	echo 'sut.lacks := bounds-checks' >>adapters/toy.mk
	cat >a.wast <<-'END'
		(module (func (export "asm: udf 0") (result i32) (i32.const 0)) (func (export "stop") unreachable))
		(assert_trap (invoke "asm: udf 0") "out of bounds memory access") ;; skipped: it needs bounds checks
		(assert_trap (invoke "stop") "unreachable")
	END
	grade 0 check a.wast SUT=toy ADAPTERS=adapters TOYCC=adapters/toy/toycc
	graded_as_marked
	holds stdout 'it has no bounds checks'
}
