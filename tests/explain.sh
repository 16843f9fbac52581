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
	exits 0 wastgate explain "$(sed -n 's/.*wastgate explain //p' stdout)" REDUCE_SECONDS=20
	for text in '(assert_return (invoke "scale"' '4294967290 (-6)' 0xfffffffa 'oracle   i32' i32.mul '  orr ' 'under gdb'; do
		holds stdout "$text"
	done
	equal "$(bash out/work/explain/replay | cut -f2,3)" $'return\ti32:4294967295'

	cp out/repro.wast repro.wast
	(($(wc -l <repro.wast) < 30))
	lacks repro.wast noise
	grade 1 check repro.wast WASM2C=./compiler
	holds stdout miscompile
	exits 0 wastgate check-expectations repro.wast
}

# wasm-reduce gives each trial a process group of its own, where a plain timeout would miss it.
test_a_trial_that_meets_the_deadline_does_not_outlive_it() {
	write_sums a.wast
	mkdir bin && ln -s "$(type -P wasm-opt)" bin
	printf '#!/bin/bash\nIS_TRIAL=1 exec %q "$@"\n' "$(type -P wasm-reduce)" >bin/wasm-reduce && chmod +x bin/wasm-reduce
	wrap_wasm2c "$BREAK_MUL; [[ ! \$IS_TRIAL ]] || $(linger 8)"
	grade 1 check a.wast WASM2C=./compiler
	PATH=$PWD/bin:$PATH exits 0 wastgate explain a.wast:6 REDUCE_SECONDS=3
	nothing_lingered
	holds out/repro.wast i32.mul
	lacks out/repro.wast i32.add
}

test_a_fault_shows_its_instruction_and_registers() {
	printf '%s\n' '(module (func (export "asm: mov x7, 64; str x0, [x7]")))' \
		'(assert_return' '  (invoke "asm: mov x7, 64; str x0, [x7]"))' \
		'(module (func (export "f") (nop)))' '(invoke "f")' '(module (func (export "g")))' '(invoke "g")' >a.wast
	grade 1 check a.wast SUT=toy "ADAPTERS=$ROOT/tests/adapters" "TOYCC=$ROOT/tests/adapters/toy/toycc"
	exits 0 wastgate explain AT=a.wast:3 REDUCE_SECONDS=0
	grep -A1 'It stopped at' stdout | grep -q 'str x0, \[x7\]'
	holds stdout x7=0x40

	exits 0 wastgate explain AT=a.wast:5
	holds stdout 'toy-aarch64: declined: no nop yet'
	equal "$(<out/repro.wast)" $'(module (func (export "f") (nop)))\n(invoke "f")'
	exits 2 wastgate explain AT=b.wast:1
	exits 2 wastgate explain AT=a.wast
}

# Whatever directive is cut out of a right script, the excerpt is right too, and has that directive.
test_every_excerpt_of_a_right_script_is_right() {
	mkdir excerpts
	local script number
	for script in "$ROOT"/corpus/wast/{linking,tables,module-forms}.wast "$ROOT"/tests/cases/right/{v128-lanes,names-nul-empty}.wast; do
		rm -rf m && mkdir m
		wast-split --modules m "$script" >m/split
		wast-assemble --modules m --unchecked --no-check -- wat2wasm <m/split | wast-plan --modules m >m/plan
		for number in $(awk -F'\t' '$4 != "none" { print $1 }' m/split | shuf -n 8 --random-source="$script"); do
			wast-excerpt --modules m --number "$number" --list writes |
				wast-excerpt --modules m --number "$number" >"excerpts/$(basename "$script" .wast)$number.wast"
			equal "$(wast-split "excerpts/$(basename "$script" .wast)$number.wast" | tail -n 1 | cut -f3,9)" \
				"$(sed -n "${number}p" m/split | cut -f3,9)"
		done
	done
	exits 0 wastgate check-expectations excerpts
	lacks out/verdicts.tsv unsupported
}

test_explain_new_writes_the_first_causes() {
	write_sums a.wast && wrap_wasm2c "$BREAK_ADD; $BREAK_MUL"
	grade 1 check a.wast WASM2C=./compiler
	exits 0 wastgate explain-new REDUCE_SECONDS=0
	equal "$(head -qn 1 out/explained/*.txt | xargs)" 'a.wast:4 a.wast:6'
	holds out/explained/2.wast '"mul"'
}
