# shellcheck shell=bash disable=SC2016
# Lanes from Wasm to Wasm, with the distribution's wasm-opt and with sed as an optimiser.

# by_sed STATUS SCRIPT EDIT: the optimiser makes that edit to a module's text.
by_sed() {
	printf '%s\n' "$3" >'the edit'
	exits "$1" wastgate check "$2" SUT=optimiser "OPTIMISER=wasm2wat '{in}' | sed -zE -f 'the edit' | wat2wasm --no-check - -o {out}"
}

blames() {
	awk -F'\t' '$5 == "fail" { print $3 ":" $10 }' out/verdicts.tsv | xargs
}

test_an_output_is_held_to_what_the_spec_fixes() {
	cat >edits.wast <<-'END'
		(module (memory 1) (func (export "load") (result i32) (i32.load (i32.const 70001))))
		(assert_trap (invoke "load") "out of bounds memory access")
		(module (memory 1) (func (export "drop") (drop (i32.load (i32.const 70002)))))
		(assert_trap (invoke "drop") "out of bounds memory access")
		(module (func (export "lost")))
		(module (func (export "invalid") (result i64) (i64.const 6)))
		(module (func (export "nan") (result i32) (i32.reinterpret_f32 (f32.div (f32.const 0) (f32.const 0)))))
		(assert_return (invoke "nan") (i32.const 0x7fc00000))
		(module (func $f (export "deep") (call $f) (nop)))
		(assert_exhaustion (invoke "deep") "call stack exhausted")
		(module (func (export "shallow") (result i32) (i32.const 11)))
		(assert_return (invoke "shallow") (i32.const 11))
		(module hosted (import "env" "a" (func $a)) (import "env" "b" (func $b)) (func (export "both") (call $a) (call $b)))
		(invoke "both")
		(assert_return (effects) "call:env.a() call:env.b() size:0")
	END
	by_sed 1 edits.wast 's/i32.const 70001/unreachable/; s/70002/0/; s/\(export "lost"[^)]*\)\)//; s/i64.const 6/f32.const 6/
		s/f32.div/drop drop f32.const -nan/; s/call 0\s*nop//; s/i32.const 11/call 0/; s/call 0\s*call 1/call 1 call 0/'
	equal "$(blames)" '4:miscompile 5:miscompile 6:miscompile 8:left-open 10:left-open 12:miscompile 15:miscompile'
	holds out/verdicts.tsv 'the output has lost the export "lost"'
	holds out/verdicts.tsv 'the output is not valid'
}

test_imports_and_exports_may_move() {
	cat >moves.wast <<-'END'
		(module (func (export "a") (result i32) (i32.const 1)) (func (export "b") (result i32) (i32.const 2)))
		(assert_return (invoke "a") (i32.const 1))
		(register "m")
		(module (import "m" "a" (func $a (result i32))) (import "m" "b" (func $b (result i32)))
		  (func (export "less") (result i32) (i32.sub (call $a) (call $b))))
		(assert_return (invoke "less") (i32.const -1))
	END
	by_sed 0 moves.wast 's/(\(export "a" [^)]*\)\))\s*(\(export "b" [^)]*\)\))/\2 \1/
		s/"m" "a"(.*)"m" "b"(.*)call 0\s*call 1/"m" "b"\1"m" "a"\2call 1 call 0/'
	equal "$(not_passing)" ''
	equal "$(for module in out/work/scripts/moves*/*.code/*[^t].wasm; do wasm2wat "$module" | grep -o '"[ab]"' | xargs; done)" $'b a\nb a'
}

test_a_command_that_writes_nothing_or_is_no_command_is_not_green() {
	write_sums sums.wast
	exits 1 wastgate check sums.wast SUT=optimiser 'OPTIMISER=grep -q mul {in} || cp {in} {out}'
	equal "$(blames)" 1:miscompile
	holds stdout 'the optimiser wrote no binary module'
	exits 2 wastgate check sums.wast SUT=optimiser OPTIMISER=wasm-opt
	holds stderr 'OPTIMISER must be a command with {in} and {out}'
	exits 2 wastgate check sums.wast SUT=wasm-opt ORACLE=none
	holds stderr 'ORACLE cannot be none'
}

test_wasm_opt_gets_only_sound_flags_and_a_modules_own_features() {
	local flag
	for flag in --traps-never-happen --fast-math --no-such-pass; do
		exits 2 wastgate check "$ROOT/mk/source/control.wast" SUT=wasm-opt "SUT_FLAGS=-O3 $flag"
		holds stderr "$flag"
	done
	cat >shifts.wast <<-'END'
		(module (func (export "f") (param i32) (result i32) (i32.shr_s (i32.shl (local.get 0) (i32.const 24)) (i32.const 24))))
		(assert_return (invoke "f" (i32.const 255)) (i32.const -1))
		(module (func (export "g") (param i32) (result i32) (i32x4.extract_lane 1 (i32x4.splat (local.get 0)))))
		(assert_return (invoke "g" (i32.const 7)) (i32.const 7))
	END
	exits 0 wastgate check shifts.wast SUT=wasm-opt TARGET=rv32
	equal "$(jq -c '[.lanes[].name, .totals.pass]' out/report.json)" '["wasm-opt-wasm",2]'
	local output
	for output in out/work/scripts/shifts*/*.code/*.wasm; do
		wasm-validate --disable-sign-extension "$output"
	done
}

test_explain_names_the_first_wrong_pass() {
	cat >wasm-opt <<-'END'
		#!/bin/bash
		wasm-opt "$@" || exit
		[[ " $* " == *' '@(--code-folding|-O3)' '* && ${*: -1} == *.wasm ]] || exit 0
		wasm2wat "${*: -1}" | sed s/i32.mul/i32.or/ | wat2wasm - -o "${*: -1}"
	END
	chmod +x wasm-opt
	write_sums sums.wast
	exits 1 wastgate check sums.wast SUT=wasm-opt WASM_OPT=./wasm-opt SUT_FLAGS=-O3
	exits 0 wastgate explain AT=sums.wast:6 REDUCE_TRIALS=0
	holds stdout 'The first wrong pass is --code-folding'
	grep -Eq 'i32.mul\) +i32.or\)' stdout
	grep -Eq '^  [+] +i32.or' stdout
}

test_a_lane_that_runs_its_compilers_input_is_not_valid() {
	mkdir adapters
	cat >adapters/lazy.mk <<-'END'
		sut.targets := wasm
		sut.compile := $(compile_each) -- ln -s $(modules)/{}.wasm {}.wasm
	END
	write_sums sums.wast
	exits 2 wastgate check sums.wast SUT=lazy ADAPTERS=adapters
	holds stderr "lazy-wasm runs the compiler's input, and not its output"
}
