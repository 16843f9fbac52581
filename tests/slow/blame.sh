# shellcheck shell=bash disable=SC2016
# The scripts of tests/blame.sh, with the tools that their first lines name, and both assemblers.
# shellcheck source=tests/blame.sh
. "$ROOT/tests/blame.sh"
unset -f test_only_the_guilty_are_blamed

test_only_the_guilty_are_blamed_with_current_wabt() {
	needs TEST_WABT TEST_WASM_TOOLS
	local wabt=("WASM2C=$TEST_WABT/bin/wasm2c" "WAT2WASM=$TEST_WABT/bin/wat2wasm")
	check_blame_cases "${wabt[@]}"
	passes memory64-bounds legacy-try-folded
	equal "$(rows_of atomics-on-unshared-memory)" '6:miscompile 7:miscompile'
	equal "$(rows_of table-holds-an-import)" '9:miscompile 10:miscompile'
	[[ $(rows_of table64-grow) == 5:@(miscompile|unconfirmed)\ 6:@(miscompile|unconfirmed) ]]

	cut -f2-5,10 out/verdicts.tsv >without
	check_blame_cases "${wabt[@]}" "WASM_TOOLS=$TEST_WASM_TOOLS"
	cut -f2-5,10 out/verdicts.tsv | diff without -
}

test_neither_a_wrong_script_nor_the_emulator_is_blamed_on_wasmtime() {
	needs TEST_CACHE
	local cases=$ROOT/tests/cases/blame lane=(SUT=wasmtime WASMTIME_VERSION=51.0.0 "WASTGATE_CACHE=$TEST_CACHE")
	exits 1 wastgate check "$cases"/{trap-,unlinkable-,emulator-}* "${lane[@]}" TARGET=aarch64
	equal "$(rows_of trap-of-another-kind)" 3:unconfirmed
	equal "$(rows_of trap-without-a-kind)" '5:unconfirmed 6:unconfirmed 7:unconfirmed'
	equal "$(rows_of unlinkable-for-another-reason)" '4:wrong-expectation 5:wrong-expectation'
	[[ $(rows_of emulator-tears-a-store) == ?(6:emulator) ]]
	passes emulator-breaks-traps

	lane+=("$cases/emulator-breaks-traps.wast" TARGET=x86_64)
	exits 2 wastgate check "${lane[@]}" SUT_FLAGS=consume_fuel=1
	holds stderr 'only returns its argument ends in a trap'
	wastgate check "${lane[@]}" "QEMU=$(qemu_user x86_64)" || (($? == 2))
}

test_a_memory_that_never_grows_is_left_open() {
	needs TEST_SYNTH
	exits 1 wastgate check "$ROOT/tests/cases/blame/growth-may-be-refused.wast" SUT=synth TARGET=rv32 "SYNTH=$TEST_SYNTH"
	equal "$(rows_of growth-may-be-refused)" '8:left-open 9:left-open 10:left-open'
}

test_the_assembler_that_gets_furthest_gives_the_reason() {
	needs TEST_WASM_TOOLS
	wast-split --modules . <<-'END' | wast-assemble --modules . --wasm-tools "$TEST_WASM_TOOLS" --or --enable-all -- wat2wasm >directives
		(module (rec (type (struct))) (func (local.gte 0)))
		(module (func (try (do) (catch_all)) (local.gte 0)))
		(module (rec (type (struct))) (func (call $nowhere)))
		(module (table 1 funcref) (elem (i32.const 0) func $absent) (func (atomic.fence)))
	END
	equal "$(record-field directive directives note | grep -oE 'local.gte|\$nowhere|\$absent' | xargs)" 'local.gte local.gte $nowhere $absent'
}

test_wasm_tools_gives_the_same_binaries_in_a_batch_as_alone() {
	needs TEST_WASM_TOOLS
	{
		seq 20 | sed 's/.*/(module (func $named (result i32) (i32.const &)))/'
		echo '(module (func (local.gte 0))) (module quote "(memory 1)") (module (rec (type (struct))))'
	} | wast-split --modules . >./split
	wast-assemble --modules . -- "$TEST_WASM_TOOLS" parse <./split >alone
	wast-assemble --modules . --wasm-tools "$TEST_WASM_TOOLS" <./split | diff alone -
	equal "$(grep -c unsupported alone)" 1
}

test_an_alignment_that_current_wabt_encodes_as_valid_accuses_nobody() {
	needs TEST_WABT
	cat >a.wast <<-'END'
		(module (func (export "f"))) (assert_return (invoke "f"))
		(assert_invalid (module (memory 1) (func (drop (i32.load align=4294967296 (i32.const 0))))) "alignment")
	END
	exits 1 wastgate check a.wast SUT=wasm2c TARGET=x86_64 "WASM2C=$TEST_WABT/bin/wasm2c" "WAT2WASM=$TEST_WABT/bin/wat2wasm"
	equal "$(not_passing) $(detail_at 2)" '2:unsupported the assembler encodes it as a valid module'
}
