# shellcheck shell=bash disable=SC2016
# `explain` and its reproducers.

test_a_miscompile_in_a_long_module_becomes_a_short_script() {
	{
		echo '(module (memory 1) (global $g (mut i32) (i32.const 0))'
		for i in {1..500}; do
			printf '(func (export "f%d") (param i32) (result i32)\n(i32.xor (local.get 0) (i32.const %d)))\n' "$i" "$i"
		done
		echo '(func (export "beyond-binaryen") (result i32) (i32.const 1) (block (param i32) (result i32)))'
		echo '(func (export "set") (param i32) (global.set $g (local.get 0)))'
		echo '(func (export "noise") (i32.store (i32.const 0) (i32.const 1)))'
		echo '(func (export "scale") (param i32) (result i32) (i32.mul (call 7 (local.get 0)) (global.get $g))))'
		printf '(invoke "noise")\n(invoke "set" (i32.const 6))\n(invoke "noise")\n'
		echo '(assert_return (invoke "scale" (i32.const -9)) (i32.const -6))'
	} >long.wast
	wrap_wasm2c "$BREAK_MUL"
	grade 1 check long.wast WASM2C=./compiler
	exits 0 wastgate explain "$(sed -n 's/.*wastgate explain //p' stdout)"
	for text in '(assert_return (invoke "scale"' '4294967290 (-6)' 0xfffffffa 'oracle   i32' i32.mul '  orr ' 'under gdb' \
		'Compiled by' '/compiler -'; do
		holds stdout "$text"
	done
	wasm-validate "$(sed -n 's/^The module: //p' stdout)"
	equal "$(bash out/work/explain/replay | cut -f2,3)" $'return\ti32:4294967295'

	cp out/repro.wast repro.wast
	(($(wc -l <repro.wast) < 10))
	lacks repro.wast noise
	grade 1 check repro.wast WASM2C=./compiler
	holds stdout miscompile
	exits 0 wastgate check-expectations repro.wast
}

test_a_fault_shows_its_instruction_and_registers() {
	printf '%s\n' '(module (func (export "asm: mov x7, 64; str x0, [x7]")))' \
		'(assert_return' '  (invoke "asm: mov x7, 64; str x0, [x7]"))' \
		'(module (func (export "f") (nop)))' '(invoke "f")' '(module (func (export "g")))' '(invoke "g")' >a.wast
	grade 1 check a.wast SUT=toy "ADAPTERS=$ROOT/tests/adapters" "TOYCC=$ROOT/tests/adapters/toy/toycc"
	exits 0 wastgate explain AT=a.wast:3 REDUCE_TRIALS=0
	exits 2 wastgate explain out/repro.wast:1
	holds stderr 'out/repro.wast, which is being graded'
	holds out/repro.wast '(module'
	exits 0 wastgate explain AT=a.wast:3 REDUCE_TRIALS=0
	grep -A1 'It stopped at' stdout | grep -q 'str x0, \[x7\]'
	holds stdout x7=0x40

	exits 0 wastgate explain AT=a.wast:5
	holds stdout 'toy-aarch64: declined: no nop yet'
	equal "$(<out/repro.wast)" $'(module (func (export "f") (nop)))\n(invoke "f")'
	exits 2 wastgate explain AT=b.wast:1
	holds stderr b.wast
	exits 2 wastgate explain AT=a.wast
	holds stderr 'needs AT=FILE:LINE'
}

test_a_decline_shows_the_whole_message_of_the_compiler() {
	write_sums a.wast
	wrap_wasm2c '[[ $* != *modules/* ]] || { printf "error: no\n%0600d\nhint: \033[1mtry --other-flag\n" 0 >&2; exit 1; }'
	grade 2 check a.wast WASM2C=./compiler
	holds stdout 'INVALID: the run proves nothing'
	exits 0 wastgate explain a.wast:4
	holds stdout "  $(printf %0600d 0)"
	holds stdout 'try --other-flag'
	lacks stdout $'\033'
}

# Whatever directive is cut out of a right script, the excerpt is right too, and has that directive.
test_every_excerpt_of_a_right_script_is_right() {
	mkdir excerpts
	local script number
	for script in "$ROOT"/corpus/wast/{linking,tables,module-forms}.wast "$ROOT"/tests/cases/right/{v128-lanes,names-nul-empty}.wast; do
		split_into m "$script"
		for number in $(record-field directive m/split number action | sed '/none$/d; s/\t.*//' | shuf -n 8 --random-source="$script"); do
			wast-excerpt --modules m --number "$number" >"excerpts/$(basename "$script" .wast)$number.wast"
			equal "$(wast-split "excerpts/$(basename "$script" .wast)$number.wast" | tail -n 1 | record-field directive - keyword expected)" \
				"$(sed -n "${number}p" m/split | record-field directive - keyword expected)"
		done
	done
	exits 0 wastgate check-expectations excerpts
	lacks out/verdicts.tsv unsupported
}

test_explain_new_writes_the_first_causes() {
	write_sums a.wast && wrap_wasm2c "$BREAK_ADD; $BREAK_MUL"
	grade 1 check a.wast WASM2C=./compiler
	exits 0 wastgate explain-new REDUCE_TRIALS=0
	equal "$(head -qn 1 out/explained/*.txt | xargs)" 'a.wast:4 a.wast:6'
	holds out/explained/2.wast '"mul"'
}
