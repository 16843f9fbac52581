# shellcheck shell=bash
# oracle-exec, with result-canon and diff-verdict behind it. The slow tests put other engines here.
assembler=(--unchecked --no-check --or --enable-all -- wat2wasm)
engine=(oracle-exec --program spectest-interp --offered "$(wabt_flags)" --directives directives --features features --scratch 'scratch\b"c"')

# verdicts SCRIPT [FLAG...]: prints the oracle's, on the features whose test it has passed.
verdicts() {
	[[ -e features ]] || { verdicts_by "$ROOT/mk/stage/features.wast" "${engine[@]}" --modules modules >tested && mv tested features; }
	printf 'named\tone\tone\tinterpreter\t\tfeatures\t%s\n' "${engine[*]}" >oracles
	verdicts_by "$1" oracle-ask --oracles oracles --modules modules -- "${@:2}"
}

# verdicts_by SCRIPT COMMAND...
verdicts_by() {
	mkdir -p modules
	wast-split --modules modules "$1" | wast-assemble --modules modules "${assembler[@]}" >directives
	cut -f1-8 directives | wast-plan --modules modules >plan
	"${@:2}" <plan | result-canon >results
	diff-verdict directives results || (($? == 1))
}

# as_marked SCRIPT [FLAG...]: lines that end in ";; WRONG" fail, ";; UNSUPPORTED" and ";; SKIPPED"
# are so, and all others pass.
as_marked() {
	verdicts "$@" >verdicts.tsv
	[[ -s verdicts.tsv ]]
	equal "$(awk -F'\t' '$3 != "pass" { print $1, $3 }' verdicts.tsv)" \
		"$(awk '/;; WRONG/ { print NR, "fail" } /;; (UNSUPPORTED|SKIPPED)/ { print NR, tolower($NF) }' "$1")"
}

test_one_bit_of_any_type_of_value_fails_an_assertion() {
	cat >x.wast <<-'END'
		(module
		  (import "spectest" "print_i64" (func $print (param i64)))
		  (import "spectest" "global_f64" (global $host f64))
		  (export "host" (global $host))
		  (func (export "i32") (param i32) (result i32) (local.get 0))
		  (func (export "i64") (param i64) (result i64) (call $print (i64.const 5)) (local.get 0))
		  (func (export "f32") (param f32) (result f32) (local.get 0))
		  (func (export "f64") (param f64) (result f64) (local.get 0))
		  (func (export "v128") (param v128) (result v128) (local.get 0))
		  (func (export "swap") (param externref externref) (result externref i32 externref)
		    (local.get 1) (i32.const 3) (local.get 0))
		  (func $f (export "func") (param funcref) (result funcref funcref) (local.get 0) (ref.func $f)))
		(assert_return (invoke "i32" (i32.const -1)) (i32.const -1))
		(assert_return (invoke "i32" (i32.const -1)) (i32.const 0x7fffffff)) ;; WRONG
		(assert_return (invoke "i32" (i32.const 1)) (either (i32.const 0) (i32.const 1)))
		(assert_return (invoke "i32" (i32.const 1)) (either (i32.const 0) (i32.const 3))) ;; WRONG
		(assert_return (invoke "i32" (i32.const 1))) ;; WRONG
		(assert_return (invoke "i64" (i64.const -1)) (i64.const -1))
		(assert_return (invoke "i64" (i64.const -1)) (i64.const 0x7fffffffffffffff)) ;; WRONG
		(assert_return (invoke "f32" (f32.const nan:0x1)) (f32.const nan:0x1))
		(assert_return (invoke "f32" (f32.const nan:0x1)) (f32.const nan:arithmetic)) ;; WRONG
		(assert_return (invoke "f32" (f32.const -0)) (f32.const 0)) ;; WRONG
		(assert_return (invoke "f64" (f64.const -nan)) (f64.const nan:canonical))
		(assert_return (invoke "f64" (f64.const 0x1p-1074)) (f64.const 0)) ;; WRONG
		(assert_return (invoke "v128" (v128.const i64x2 1 -2)) (v128.const i32x4 1 0 -2 -1))
		(assert_return (invoke "v128" (v128.const i64x2 1 2)) (v128.const i64x2 1 3)) ;; WRONG
		(assert_return (invoke "v128" (v128.const f64x2 1 nan)) (v128.const f64x2 1 nan:canonical))
		(assert_return (invoke "v128" (v128.const f64x2 nan 1)) (v128.const f64x2 nan nan:canonical)) ;; WRONG
		(assert_return (invoke "swap" (ref.extern 0) (ref.null extern)) (ref.null extern) (i32.const 3) (ref.extern 0))
		(assert_return (invoke "swap" (ref.extern 7) (ref.extern 8)) (ref.extern) (i32.const 3) (ref.extern))
		(assert_return (invoke "swap" (ref.extern 7) (ref.extern 8)) (ref.extern 8) (i32.const 3) (ref.extern 6)) ;; WRONG
		(assert_return (invoke "func" (ref.null func)) (ref.null func) (ref.func))
		(assert_return (invoke "func" (ref.null func)) (ref.func) (ref.func)) ;; WRONG
		(assert_return (get "host") (f64.const 666.6))
		(assert_return (get "host") (f64.const 666)) ;; WRONG
	END
	as_marked x.wast
	holds verdicts.tsv 'got ref:extern:8 i32:3 ref:extern:7'
}

test_each_kind_of_assertion_fails_when_it_is_wrong() {
	cat >x.wast <<-'END'
		(module $m
		  (tag $tag)
		  (func (export "div") (param i32) (result i32) (i32.div_u (i32.const 1) (local.get 0)))
		  (func $deep (export "deep") (call $deep))
		  (func (export "throw") (throw $tag)))
		(assert_trap (invoke "div" (i32.const 0)) "integer divide by zero")
		(assert_trap (invoke "div" (i32.const 0)) "integer overflow") ;; WRONG
		(assert_trap (invoke "div" (i32.const 1)) "integer divide by zero") ;; WRONG
		(assert_trap (invoke "throw") "unreachable") ;; WRONG
		(assert_trap (invoke "deep") "unreachable") ;; WRONG
		(assert_return (invoke "div" (i32.const 0)) (i32.const 0)) ;; WRONG
		(invoke "div" (i32.const 0)) ;; WRONG
		(assert_exhaustion (invoke "deep") "call stack exhausted")
		(assert_exhaustion (invoke "div" (i32.const 0)) "call stack exhausted") ;; WRONG
		(assert_exception (invoke "throw"))
		(assert_exception (invoke "div" (i32.const 0))) ;; WRONG
		(assert_exception (invoke "div" (i32.const 1))) ;; WRONG
		(assert_return (invoke "throw")) ;; WRONG
		(assert_invalid (module (func (result i32))) "type mismatch")
		(assert_invalid (module (func)) "type mismatch") ;; WRONG
		(assert_malformed (module binary "\00asm") "unexpected end")
		(assert_malformed (module binary "\00asm\01\00\00\00") "unexpected end") ;; WRONG
		(register "m" $m)
		(assert_unlinkable (module (import "m" "div" (func))) "incompatible import type")
		(assert_unlinkable (module (import "n" "deep" (func))) "unknown import")
		(assert_unlinkable (module (import "m" "deep" (func))) "unknown import") ;; WRONG
		(assert_unlinkable (module (import "m" "deep" (memory 1))) "unknown import") ;; WRONG
		(assert_unlinkable (module (func unreachable) (start 0)) "unknown import") ;; WRONG
		(assert_trap (module (func unreachable) (start 0)) "unreachable")
		(assert_trap (module (func) (start 0)) "unreachable") ;; WRONG
		(assert_trap (module (memory 0) (data (i32.const 1) "a")) "unreachable") ;; WRONG
		(module (import "spectest" "memory" (memory 3))) ;; WRONG
		(module (func (export "f") unreachable) (start 0)) ;; WRONG
		(assert_return (invoke "f")) ;; SKIPPED
		(assert_return (invoke $m "div" (i32.const 1)) (i32.const 1))
	END
	as_marked x.wast
	holds verdicts.tsv 'expected a trap (integer overflow), got a trap (integer divide by zero)'
}

test_imports_instances_and_names_of_any_bytes() {
	cat >x.wast <<-'END'
		(module definition $counter
		  (global (export "\00\n\"\\") (mut i32) (i32.const 0))
		  (func (export "\e2\80\ae") (global.set 0 (i32.add (global.get 0) (i32.const 1)))))
		(module instance $a $counter)
		(module instance $b $counter)
		(register "\"\00\n" $a)
		(module (import "\"\00\n" "\e2\80\ae" (func)) (start 0))
		(assert_return (get $a "\00\n\"\\") (i32.const 1))
		(assert_return (get $b "\00\n\"\\") (i32.const 0))
		(module $empty)
		(register "\"\00\n" $empty)
		(assert_unlinkable (module (import "\"\00\n" "\e2\80\ae" (func))) "unknown import")
		(module quote "(@nothing)")
	END
	as_marked x.wast
}

# shellcheck disable=SC2016
counter='(module (global (mut i32) (i32.const 0))
  (func (export "count") (result i32)
    (global.set 0 (i32.add (global.get 0) (i32.const 1))) (global.get 0))
  (func (export "echo") (param i32) (result i32) (local.get 0))
  (func $deep (export "deep") (call $deep))
  (func (export "spin") (loop (br 0))))'

test_isolation_undoes_assertions_but_not_bare_actions() {
	cat >x.wast <<-END
		$counter
		(invoke "count")
		(assert_return (invoke "count") (i32.const 2))
		(assert_return (invoke "count") (i32.const 2)) ;; WRONG
	END
	as_marked x.wast
	sed -i 's/;; WRONG//' x.wast
	as_marked x.wast --isolate
}

test_a_hang_costs_one_step() {
	cat >x.wast <<-END
		$counter
		(invoke "count")
		(assert_return (invoke "spin")) ;; WRONG
		(assert_return (invoke "count") (i32.const 2))
	END
	as_marked x.wast --timeout 0.5
	holds verdicts.tsv 'got a hang'
}

test_a_crash_of_the_engine_costs_one_step() {
	cat >crashes <<-'END'
		#!/bin/bash
		spectest-interp "$@" | sed -u '/print_i64(i64:13)/Q9' || kill -SEGV $$
	END
	chmod +x crashes
	engine+=(--program ./crashes)
	cat >x.wast <<-END
		$counter
		(invoke "count")
		(assert_return (invoke "echo" (i32.const 13)) (i32.const 13)) ;; WRONG
		(assert_return (invoke "count") (i32.const 2))
	END
	as_marked x.wast
	holds verdicts.tsv 'got a crash (signal SIGSEGV)'
}

test_a_limit_of_the_engine_contradicts_no_script() {
	cat >x.wast <<-END
		$counter
		(assert_return (invoke "deep")) ;; UNSUPPORTED
		(module binary "\00asm\01\00\00\00" "\01\06\02\5f\00\60\00\00" ;; UNSUPPORTED
		  "\03\02\01\01" "\07\05\01\01f\00\00" "\0a\04\01\02\00\0b")
		(assert_return (invoke "f")) ;; UNSUPPORTED
		(assert_invalid (module binary "\00asm\01\00\00\00" "\01\03\01\5f\00") "") ;; UNSUPPORTED
	END
	as_marked x.wast
	holds verdicts.tsv 'test of gc'
}

test_a_feature_that_the_engine_gets_wrong_fails_nothing() {
	cat >x.wast <<-'END'
		(module (import "spectest" "print" (func))
		  (func (export "f") (result i32) (return_call 2))
		  (func (result i32) (i32.const 1)))
		(assert_return (invoke "f") (i32.const 1))
	END
	verdicts x.wast >verdicts.tsv
	equal "$(cut -f3 verdicts.tsv | grep -cxE 'pass|unsupported')" 2
}

test_an_engine_is_believed_only_on_what_it_gets_right() {
	# Its results are cut to 32 bits, which shows in the test of sign extension.
	cat >narrow <<-'END'
		#!/bin/bash
		spectest-interp "$@" | sed -u 's/(i64:18446744071562067968)/(i64:2147483648)/'
	END
	chmod +x narrow
	cat >x.wast <<-'END'
		(module (func (export "f") (result i64) (i64.extend32_s (i64.const 0x80000000))))
		(assert_return (invoke "f") (i64.const -0x80000000))
		(module (func (export "f") (result i32) (i32.trunc_sat_f32_u (f32.const -1))))
		(assert_return (invoke "f") (i32.const 0))
	END
	exits 0 wastgate check-expectations x.wast
	exits 1 wastgate check-expectations x.wast SPECTEST_INTERP=./narrow
	equal "$(not_passing)" '1:unsupported 2:unsupported'
	equal "$(detail_at 1)" 'no oracle that can be used has passed the test of sign-extension; set ORACLE="wabt v8"'
}

test_an_engine_that_does_not_work_gives_no_results() {
	echo '(module)' >x.wast
	as_marked x.wast
	local flags=(--modules modules --scratch scratch --directives directives)
	exits 2 oracle-exec --program true "${flags[@]}" <plan
	holds stderr 'cannot run a script on wabt'
	[[ ! -s stdout ]]
	exits 2 oracle-exec --program ./absent "${flags[@]}" <plan
	holds stderr "absent': No such file"
	: >directives
	exits 2 "${engine[@]}" "${flags[@]}" <plan
	holds stderr 'directive 1 is missing'
}
