# shellcheck shell=bash disable=SC2016
# Scripts whose verdicts are known, through the whole pipeline.

test_the_corpus_is_green_and_large_enough() {
	grade 0 check corpus "BASELINE=$ROOT/baseline"
	(($(jq .executed out/report.json) >= 500))
	holds stdout GREEN
	equal "$(jq -c '[.exit, .lanes[0].control_detected, .changes]' out/report.json)" '[0,true,[]]'
}

test_right_cases_pass_on_both_linux_targets() {
	warm_out
	wastgate check SUT=wasm2c "$ROOT/tests/cases/right" 'TARGET=aarch64 x86_64' >stdout || (($? == 1))
	# Some wasm2c cannot do SIMD, the rest need SIMDe for it, and 1.0.32 lets a name end a C comment.
	equal "$(awk -F'\t' '$5 != "pass" && $5 != "skipped" && ($5 == "fail" || $2 !~ /^v128|comment/)' out/verdicts.tsv)" ''
	equal "$(jq -c '[.lanes[].executed > 60]' out/report.json)" '[true,true]'
	equal "$(jq '[.lanes[] | select(.how == "native")] | length' out/report.json)" 1
}

test_wrong_cases_fail_at_exactly_the_marked_lines() {
	grade 1 check "$ROOT/tests/cases/wrong"
	equal "$(awk -F'\t' '$5 != "pass" { print $2 ":" $3, $5, substr($6, 1, 17) }' out/verdicts.tsv)" \
		"$(cd "$ROOT/tests/cases/wrong" && grep -n ';; WRONG' -- *.wast | cut -d: -f1,2 | sed 's/$/ fail wrong-expectation/')"
}

test_the_wrong_kind_of_trap_is_the_scripts_fault() {
	cat >a.wast <<-'END'
		(module (func (export "f") (result i32) (i32.div_u (i32.const 1) (i32.const 0))))
		(assert_trap (invoke "f") "unreachable")
		(assert_trap (invoke "f") "integer divide")
		(assert_trap (invoke "f") "words of the author's own")
		(assert_exhaustion (invoke "f") "call stack exhausted")
		(invoke "f")
		(module (func $f unreachable) (start $f))
	END
	grade 1 check a.wast
	equal "$(not_passing)" '2:fail 5:fail 6:fail 7:fail'
	lacks out/verdicts.tsv miscompile
}

test_isolate_undoes_assertions_but_not_bare_actions() {
	cat >a.wast <<-'END'
		(module (global (mut i32) (i32.const 0))
		  (func (export "next") (result i32) (global.set 0 (i32.add (global.get 0) (i32.const 1))) (global.get 0)))
		(invoke "next")
		(assert_return (invoke "next") (i32.const 2))
		(assert_return (invoke "next") (i32.const 2))
	END
	grade 1 check a.wast
	equal "$(detail_at 5)" 'wrong-expectation: expected i32:2, got i32:3; the oracle gives i32:3; it would pass with ISOLATE=1'
	grade 0 check a.wast ISOLATE=1
	grade 1 check a.wast ORACLE=none
	equal "$(detail_at 5)" 'unconfirmed: expected i32:2, got i32:3'
}

test_a_module_is_judged_alone_and_its_users_inherit() {
	cat >a.wast <<-'END'
		(module $a (func (export "spare") (result i32) (i32.const 77)))
		(register "a")
		(assert_return (invoke "spare") (i32.const 77))
		(module (import "a" "spare" (func (result i32))) (export "again" (func 0)))
		(assert_return (invoke "again") (i32.const 77))
		(module (func (export "f") (no.such.instruction)))
		(assert_return (invoke "f"))
		(assert_levitates (invoke "f"))
		(module (func (export "f") (result i32) (i32.const 1)))
		(assert_return (invoke "f") (i32.const 1))
	END
	wrap_wasm2c '! grep -q " 77u" "$c" || { echo "no sevens" >&2; exit 1; }'
	grade 1 check a.wast WASM2C=./compiler
	equal "$(not_passing)" '1:declined 2:declined 3:declined 4:declined 5:declined 6:unsupported 7:unsupported 8:unsupported'
	equal "$(detail_at 5)" 'no sevens (module at line 1)'
	equal "$(detail_at 8)" 'unknown directive: assert_levitates'
}

test_an_accepted_invalid_module_is_listed_apart() {
	cat >a.wast <<-'END'
		(assert_invalid (module (func (result i32) (i64.const 0))) "type mismatch")
		(assert_malformed (module quote "(func") "unexpected end")
		(module (import "spectest" "print" (func)) (memory (export "m") 1))
		(assert_unlinkable (module (import "spectest" "none" (func))) "unknown import")
	END
	grade 0 check a.wast
	equal "$(jq -c '[.executed, .rejected_invalid]' out/report.json) $(not_passing)" '[0,1] 2:skipped 4:skipped'
	printf '#!/bin/bash\nwasm2c "$@" 2>/dev/null || true\n' >compiler && chmod +x compiler
	sed -i '1a [[ $* != *--enable-*empty* ]] || exec wasm2c "$@"' compiler
	grade 1 check a.wast WASM2C=./compiler
	holds stdout 'Invalid modules accepted (1)'
}

test_an_adapter_can_live_elsewhere() {
	write_sums a.wast
	cat >>a.wast <<-'END'
		(module
		  (func $square (param i32) (result i32) (i32.mul (local.get 0) (local.get 0)))
		  (func (export "via") (param i32) (result i32) (call $square (local.get 0)))
		  (func (export "stop") (unreachable)))
		(assert_return (invoke "via" (i32.const 3)) (i32.const 9))
		(assert_trap (invoke "stop") "unreachable")
	END
	cp -R "$ROOT/tests/adapters" 'my adapters'
	grade 0 check a.wast SUT=toy 'ADAPTERS=my adapters' 'TOYCC=my adapters/toy/toycc'
	equal "$(not_passing)" '6:declined 13:declined'
	equal "$(detail_at 6), $(detail_at 13)" 'no i32.mul yet, no i32.mul yet'
	holds out/report.txt 'toycc: toycc 1'
}

test_check_expectations_needs_no_compiler() {
	write_sums a.wast
	exits 0 wastgate check-expectations a.wast WASM2C=/nonexistent
	sed -i '6s/6))/7))/' a.wast
	exits 1 wastgate check-expectations a.wast
	equal "$(not_passing) $(detail_at 6 | cut -d: -f1)" '6:fail wrong-expectation'
}

test_mistakes_in_settings_are_named() {
	write_sums a.wast
	while IFS='|' read -r setting message; do
		grade 2 check a.wast "$setting"
		equal "$(wc -l <stderr)" 1
		holds stderr "$message"
		equal "$(jq .exit out/report.json)" 2
		[[ ! -e out/verdicts.tsv && ! -e out/report.html ]]
	done <<-'END'
		SUT=wasm3c|synth synth-image v8
		SUT=|name the compiler to grade
		TARGET=arm|choose from: aarch64 rv32 thumb2
		SUITE=oficial|a suite is corpus, official, stress
		WASM2C=/nonexistent|install the package wabt
		ORACLE=v9|choose from: wabt none jsc
		ORACLE=synth|synth cannot be an oracle, since it has no driver
		GATE=all|choose from: failures coverage
		TIMEOUT=soon|TIMEOUT must be a number of seconds
		SHARD=3/2|a shard is I/N
		QEMU=/bin/false|the runner did not start
		LLD=/bin/false|could not make lanes/wasm2c-aarch64/runner
	END
}

test_no_filter_knows_a_compiler() {
	exits 1 grep -rliE 'synth|wasm2c' "$ROOT/tools"
}

test_a_blind_spot_that_the_oracle_shares_accuses_no_script() {
	cat >a.wast <<-'END'
		(assert_invalid (module (func)) "type mismatch")
		(assert_invalid (module (table 1 externref) (func (call_indirect (i32.const 0)))) "type mismatch")
	END
	grade 1 check a.wast
	equal "$(detail_at 1 | cut -d: -f1)" wrong-expectation
	[[ $(detail_at 2) != wrong-expectation* ]]
	exits 1 wastgate check-expectations a.wast
	equal "$(grep -c $'\tfail\t' out/verdicts.tsv)" 1
}

test_threads_and_components_are_unsupported_and_hide_no_other_module() {
	cat >a.wast <<-'END'
		(module $m (func (export "f") (result i32) (i32.const 1)))
		(component definition $d)
		(assert_return (invoke "f") (i32.const 1))
		(component $c (core module))
		(assert_return (invoke "f") (i32.const 1))
		(component instance $i $d)
		(assert_return (invoke $i "f" (str.const "x")) (i32.const 2))
		(assert_invalid (component (export "e" (func 0))) "unknown func")
		(assert_malformed (component quote "(") "unexpected end")
		(assert_trap (component (core module)) "unreachable")
		(register "c" $c)
		(module (import "c" "f" (func)))
		(thread $t (module))
		(wait $t)
		(assert_return (invoke $m "f") (i32.const 1))
	END
	grade 1 check a.wast
	equal "$(not_passing)" "$(echo {2,{4..14}}:unsupported)"
	equal "$(detail_at 13)" 'unknown directive: thread'
	equal "$(detail_at 5)" 'the component model (module at line 4)'
}

test_nothing_is_a_mistake_that_an_unread_script_may_supply() {
	cat >a.wast <<-'END'
		(module $m (func (export "f") (result i32) (i32.const 1)))
		(input "other.wast")
		(assert_return (invoke "f") (i32.const 1))
		(assert_return (invoke $other "f") (i32.const 2))
		(module instance $i $defined)
		(module (import "other" "f" (func)))
		(assert_return (invoke $m "f") (i32.const 1))
	END
	grade 1 check a.wast
	equal "$(not_passing)" "$(echo {2..6}:unsupported)"
}

test_an_import_that_the_script_fails_to_supply_is_its_mistake() {
	echo '(module (func (export "f"))) (register "m") (module (import "m" "g" (func)))' >a.wast
	grade 1 check a.wast
	holds out/verdicts.tsv 'wrong-expectation: expected success, got nothing to run ("m" exports no "g")'
}
