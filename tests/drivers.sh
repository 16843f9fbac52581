# shellcheck shell=bash disable=SC2016
# Lanes whose engine loads its own code, through the one that needs only distribution packages.
# shellcheck source=tests/support/drivers.sh
. "$ROOT/tests/support/drivers.sh"

on_runtime() {
	exits "$1" wastgate "$2" SUT=wasm2c-rt "TARGET=$(uname -m)" "${@:3}"
}

test_right_scripts_pass_and_each_wrong_line_fails() {
	on_runtime 1 check "$ROOT"/corpus/wast/{linking,tables,control}.wast "$ROOT/tests/cases/wrong"
	equal "$(awk -F'\t' '$5 == "fail" { print $2 ":" $3, $10 }' out/verdicts.tsv | sort)" \
		"$(cd "$ROOT/tests/cases/wrong" && grep -n ';; WRONG$' ./*.wast | cut -d: -f1,2 | sed 's|^./||; s/$/ wrong-expectation/' | sort)"
	equal "$(jq -c '[.totals.unsupported, .totals.declined, .lanes[0].control_detected]' out/report.json)" '[0,0,true]'
}

test_only_this_lane_sees_a_bug_in_the_runtime() {
	mkdir runtime
	cp /usr/include/wasm-rt*.h runtime
	cp "$(dirname "$(find /usr/src /usr/share -name wasm-rt-impl.c | head -n 1)")"/wasm-rt* runtime
	sed -i 's/return old_pages;/return new_pages;/' runtime/*
	cat >a.wast <<-'END'
		(module (memory 1) (func (export "grow") (result i32) (memory.grow (i32.const 1))))
		(assert_return (invoke "grow") (i32.const 1))
	END
	on_runtime 1 check a.wast 'SUT=wasm2c wasm2c-rt' WASM2C_INCLUDE=runtime
	equal "$(awk -F'\t' '$5 != "pass" { print $1, $6 }' out/verdicts.tsv)" "wasm2c-rt-$(uname -m) miscompile: expected i32:1, got i32:2"
	exits 0 wastgate explain a.wast:2
	holds out/repro.wast memory.grow
}

test_an_engine_that_misbehaves_costs_one_directive() {
	cat >a.wast <<-'END'
		(module (global $g (mut i32) (i32.const 0))
		  (func (export "set") (global.set $g (i32.const 5)))
		  (func (export "abort") (result i32) (i32.const 7001))
		  (func (export "hang") (result i32) (i32.const 7002))
		  (func (export "talk") (result i32) (i32.const 7003))
		  (func (export "get") (result i32) (global.get $g)))
		(invoke "set")
		(assert_return (invoke "abort") (i32.const 7001))
		(assert_return (invoke "hang") (i32.const 7002))
		(assert_return (invoke "talk") (i32.const 7003))
		(assert_return (invoke "get") (i32.const 5))
	END
	cat >faults.sed <<-'END'
		1i #include <stdio.h>
		s/7001u;/0; abort();/
		s/7002u;/0; for (volatile int i = 1; i;);/
		s/7003u;/0; for (int i = 0; i < 20; i++) printf("%d ok 7003\\n0.%d ok 7003\\n", i, i);/
	END
	wrap_wasm2c "sed -i -f $PWD/faults.sed \"\$c\""
	on_runtime 1 check a.wast WASM2C=./compiler TIMEOUT=0.3
	equal "$(awk -F'\t' '$5 != "pass" { print $3, $11 }' out/verdicts.tsv | xargs)" '8 crash 9 hang 10 wrong-value'
	no_process_is_left
}

# write_adapter ANSWER-TO-COMPILE: a driver in shell, for an engine whose every call gives its argument.
write_adapter() {
	mkdir -p adapters/echo
	printf '%s\n' 'sut.targets := aarch64 x86_64' 'sut.back_end := parrot' \
		'sut.driver := bash $(adapter)/echo/driver' >adapters/echo.mk
	cat >adapters/echo/driver <<-END
		while read -r tag verb rest; do
			echo "\$verb \$rest" >>$PWD/requests
			case \$verb in
			describe) echo "\$tag ok \${BACK_END:-parrot} echo 1.0" ;;
			compile) if grep -qa spare "\$rest"; then echo "\$tag refused no spares"; else echo "\$tag ok"; fi ;;
			call) echo "\$tag ok \${rest##* }" ;;
			*) echo "\$tag ok" ;;
			esac
		done
	END
}

test_a_driver_in_any_language_is_graded_and_sees_no_expected_value() {
	write_adapter
	write_sums a.wast && sed -i '4s/3)) (i32.const 5)/1000000)) (i32.const 1000002)/' a.wast
	echo '(assert_unlinkable (module (import "spectest" "print" (memory 1))) "incompatible import type")' >>a.wast
	on_runtime 1 check a.wast SUT=echo ADAPTERS=adapters
	equal "$(not_passing)" '4:fail 5:fail 6:fail 7:declined 8:declined 9:fail'
	equal "$(detail_at 7)" 'no spares'
	holds requests 1000000
	lacks requests 1000002

	BACK_END=mimic on_runtime 2 check a.wast SUT=echo ADAPTERS=adapters
	holds stderr 'was asked for parrot, but runs mimic'
}

test_stand_ins_do_the_same_on_the_oracle_the_runner_and_a_driver() {
	local cases=$ROOT/tests/cases/stand-ins
	exits 0 wastgate check-expectations "$cases"
	equal "$(not_passing)" ''
	on_runtime 0 check "$cases"/{wasi,types}.wast 'SUT=wasm2c wasm2c-rt'
	equal "$(not_passing)" ''
	an_import_may_call_back wasm2c-rt unsupported
}

test_a_driver_that_does_not_relay_imports_is_not_accused() {
	write_adapter
	on_runtime 2 check "$ROOT/tests/cases/stand-ins/types.wast" SUT=echo ADAPTERS=adapters
	equal "$(cut -f5 out/verdicts.tsv | sort -u | xargs)" unsupported
	holds out/verdicts.tsv "say so by 'ok relays'"
}

test_adapters_may_share_files_and_an_edit_to_any_is_seen() {
	write_adapter
	mv adapters/echo/driver adapters/shared.sh
	mv adapters/echo.mk adapters/shared.inc
	sed -i 's|echo/driver|shared.sh|' adapters/shared.inc
	printf '%s\n' '(module (func (export "f") (param i32) (result i32) (local.get 0)))' \
		'(assert_return (invoke "f" (i32.const 5)) (i32.const 5))' >a.wast
	echo 'include shared.inc' >adapters/echo.mk
	on_runtime 2 check a.wast SUT=echo ADAPTERS=adapters
	holds stderr 'a file that it shares is included as $(adapter)/FILE'

	echo 'include $(adapter)/shared.inc' >adapters/echo.mk
	on_runtime 0 check a.wast SUT=echo ADAPTERS=adapters
	sed -i '/call)/s/call)/call) rest=${rest\/% 5\/ 6};/' adapters/shared.sh
	on_runtime 1 check a.wast SUT=echo ADAPTERS=adapters

	mv adapters/shared.sh 'else where.sh'
	sed -i "s|\$(adapter)/shared.sh|'$PWD/else where.sh'|" adapters/shared.inc
	on_runtime 1 check a.wast SUT=echo ADAPTERS=adapters
	sed -i 's|% 5/ 6|% 5/ 5|' 'else where.sh'
	on_runtime 0 check a.wast SUT=echo ADAPTERS=adapters
}
