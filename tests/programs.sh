# shellcheck shell=bash disable=SC2016
# A module that has no script.

# Each constant from 7001 up shows in one way alone. write_firmware [CONSTANT-OF-A-BRANCH]
write_firmware() {
	cat >fw.wat <<-END
		(module
		  (import "env" "log" (func \$log (param i32)))
		  (memory 1)
		  (global \$mode (mut i32) (i32.const 0))
		  (func (export "store") (i32.store (i32.const 512) (i32.const 7001)))
		  (func (export "set") (global.set \$mode (i32.const 7002)))
		  (func (export "tell") (call \$log (i32.const 7003)))
		  (table 2 funcref) (elem declare func \$late) (func \$late (result i32) (i32.const 7004))
		  (func (export "arm") (table.set 0 (i32.const 1) (ref.func \$late)))
		  (func (export "fire") (result i32) (call_indirect (result i32) (i32.const 1)))
		  (func (export "key") (param i32) (result i32)
		    (if (result i32) (i32.eq (local.get 0) (i32.const ${1:-123456789})) (then (i32.const 7005)) (else (i32.const 0)))))
	END
	wat2wasm fw.wat
}

# planted CONSTANT STATUS GOAL [ARGUMENT...]: with a wasm2c that gets that constant wrong.
planted() {
	wrap_wasm2c "sed -i s/$1u/7000u/ \"\$c\""
	exits "$2" wastgate "$3" WASM2C=./compiler SUT=wasm2c "TARGET=$(uname -m)" "${@:4}"
}

first_failure() {
	awk -F'\t' '$5 == "fail" { print $9 ": " $6; exit }' out/verdicts.tsv
}

test_a_bug_is_caught_wherever_it_shows() {
	write_firmware
	local constant failure
	while read -r constant failure; do
		planted "$constant" 1 check fw.wasm
		[[ $failure != *' at line' ]] ||
			failure+=" $(grep -n -m 1 "(invoke \"${failure%%:*}\"" out/programs/fw.wast | cut -d: -f1)"
		equal "$(first_failure)" "$failure"
	done <<-'END'
		7001 store: miscompile: expected 0x59 at address 0x200 (512), got 0x58; after the call of "store" at line
		7002 set: miscompile: expected i32:7002, got i32:7000; in the global "wastgate.global0" after the call of "set" at line
		7003 tell: miscompile: expected call:env.log(7003), got call:env.log(7000); after the call of "tell" at line
		7004 fire: miscompile: expected i32:7004, got i32:7000
		7005 key: miscompile: expected i32:7005, got i32:7000
	END
	planted 7006 0 check fw.wasm
	holds stdout 'ran all of the calls, and reached 100% of it: 7 of 7 functions'
	holds stdout 'exports were added for its memory and 1 global'
}

test_a_rebuilt_module_loses_no_coverage_and_a_new_bug_is_red() {
	write_firmware
	planted 7001 0 baseline-update fw.wasm
	cp out/programs/fw.wast before.wast
	write_firmware 4711
	planted 7001 0 check fw.wasm
	exits 1 cmp -s before.wast out/programs/fw.wast
	planted '700[13]' 1 check fw.wasm
	equal "$(jq -r '.changes[] | select(.red) | .places[].detail' out/report.json | cut -d'"' -f2 | sort -u)" tell
}

test_the_calls_depend_on_the_module_alone_and_their_script_stands_alone() {
	write_firmware
	grade 0 check fw.wasm
	cp out/programs/fw.wast kept.wast
	mkdir 'é x' && { printf '\xef\xbb\xbf' && sed 's/$/\r/' fw.wat; } >'é x/f w.wat'
	grade 0 check 'é x/f w.wat' -j1
	cmp kept.wast out/programs/*w.wast
	planted 7003 1 check kept.wast
	exits 0 wastgate triage
	equal "$(wc -l <out/findings.tsv)" 1
	exits 0 wastgate clean
	[[ ! -e out ]]
}

test_what_never_ends_or_is_left_open_is_dropped_and_counted() {
	cat >a.wat <<-'END'
		(module (memory (export "m") 1)
		  (func (export "spin") (loop (br 0)))
		  (func $deep (export "deep") (call $deep))
		  (func (export "nan") (f32.store (i32.const 0) (f32.div (f32.const 0) (f32.const 0))))
		  (func (export "one") (result i32) (i32.const 1)))
	END
	grade 1 check a.wat
	holds stdout 'a.wat: the calls reach 20.0% of the blocks, and REACH asks for 50%'
	holds stdout 'wastgate record RUN='
	holds stdout 'an export never ran (no made-up call ended within the budget): spin'
	holds stdout '2 exports never ran (the made-up calls ran out of stack, or had results that the spec leaves open): deep, nan'
	holds stdout 'largest functions not reached: nan (17 bytes), spin (6 bytes), deep (3 bytes)'
	equal "$(jq -r '.scripts[0].program.unreached' out/report.json)" 'spin, deep, nan'
	grep -qE 'dropped: [0-9]+ calls that did not end within the budget, and [0-9]+ that the spec leaves open' stdout
	grade 0 check a.wat REACH=20
}

test_reach_is_what_each_lane_ran() {
	cat >a.wat <<-'END'
		(module (func (export "next") (param i32) (result i32) (i32.add (local.get 0) (i32.const 1)))
		  (func (export "pick") (param i32) (result i32) (if (result i32) (local.get 0) (then (i32.const 1)) (else (i32.const 2)))))
	END
	warm_out
	exits 1 wastgate check a.wat 'SUT=toy wasm2c' TARGET=aarch64 "ADAPTERS=$ROOT/tests/adapters" "TOYCC=$ROOT/tests/adapters/toy/toycc"
	equal "$(jq -c '.modules[0].lanes | map([.reached, [.idle_exports[].name]])' out/report.json)" '[[[1,0],["pick"]],[[1,3],[]]]'
	holds stdout 'an export never ran (declined: '
	equal "$(jq -r '.changes[] | select(.kind == "low-reach") | .lane' out/report.json)" toy-aarch64
}

test_a_users_calls_get_their_results_from_the_oracle() {
	write_firmware
	printf '%s\n' '(module file "fw.wasm")' '(invoke "arm")' '(invoke "fire")' >calls.wast
	planted 7004 1 check calls.wast
	equal "$(first_failure)" 'fire: miscompile: expected i32:7004, got i32:7000'
	planted 7005 0 check calls.wast
	holds stdout 'calls.wast: 2 calls of yours'
	holds stdout '4 exports never ran (not called by the script): store, set, tell, key'
	equal "$(jq -c '[.executed, .totals.pass, .looks, .modules[0].lanes[0].reached]' out/report.json)" '[2,2,6,[0,0,0,1,1,1,0]]'
	planted 7005 1 check calls.wast REACH=50
}

test_a_bare_call_that_traps_is_said() {
	write_firmware
	printf '%s\n' '(module file "fw.wasm")' '(invoke "fire")' '(assert_trap (invoke "fire") "uninitialized element")' >calls.wast
	grade 0 check calls.wast
	equal "$(grep -c 'your call of' stdout)" 1
	holds stdout 'calls.wast:2: your call of "fire" does not return (uninitialized element)'
}

test_what_is_no_valid_module_is_refused() {
	write_firmware
	head -c 60 fw.wasm >cut.wasm
	printf '\0asm\x0d\0\x01\0' >component.wasm
	echo '(module (func (export "f") (result i32)))' >invalid.wat
	local file words
	while read -r file words; do
		grade 2 check "$file"
		holds stderr "$file"
		holds stderr "$words"
	done <<-'END'
		cut.wasm cut short
		component.wasm component
		invalid.wat type mismatch
	END
}

test_a_size_from_an_argument_takes_no_gigabytes() {
	echo '(module (memory 1) (func (export "reserve") (param i32) (result i32) (memory.grow (i32.and (local.get 0) (i32.const 255)))))' >a.wat
	grade 0 check a.wat
	(($(grep -o 'size:[0-9]*' out/programs/a.wast | tail -n 1 | cut -d: -f2) < 8 << 20))
	holds stdout 'calls that did not end within the budget'
}

test_a_global_that_the_oracle_leaves_as_it_was_is_compared_too() {
	cat >a.wat <<-'END'
		(module (global $sp (mut i32) (i32.const 9000)) (global $hook (mut funcref) (ref.null func))
		  (func $f (export "f") (global.set $hook (ref.func $f))
		    (global.set $sp (i32.sub (global.get $sp) (i32.const 7001)))
		    (global.set $sp (i32.sub (global.get $sp) (i32.const -7001)))))
	END
	wat2wasm a.wat
	printf '%s\n' '(module file "a.wasm")' '(invoke "f")' >calls.wast
	planted 7001 1 check a.wasm calls.wast
	equal "$(awk -F'\t' '$5 == "fail" && !seen[$2]++ { print $2, $6 }' out/verdicts.tsv)" \
		"$(printf '%s miscompile: expected i32:9000, got i32:9001\n' a.wasm calls.wast)"
	holds out/programs/calls.wast '(assert_return (get "wastgate.global1") (ref.func))'
}

test_a_declined_module_is_red_beside_one_that_runs() {
	write_firmware
	echo '(module (func (export "one") (result i32) (i32.const 1)))' >one.wat
	wrap_wasm2c '! grep -q 7001u "$c" || { echo "no such luck" >&2 && exit 1; }'
	local modules=(fw.wasm one.wat WASM2C=./compiler "TARGET=$(uname -m)")
	exits 1 wastgate check SUT=wasm2c "${modules[@]}"
	holds stdout 'cannot be shipped'
	exits 0 wastgate baseline-update SUT=wasm2c "${modules[@]}"
	equal "$(jq -c '[.exit, .changes]' out/report.json)" '[0,[]]'
}

test_an_import_may_take_a_reference_and_a_start_function_may_write() {
	grade 0 check "$ROOT"/tests/cases/programs/*.wat
	equal "$(not_passing)" ''
	holds out/programs/import_takes_a_reference.wast '(assert_return (invoke "add"'
	holds out/programs/start_function_writes.wast 'output:hi%0a'
	holds out/programs/start_function_writes.wast '(assert_return (invoke "one") (i32.const 1))'
}

# x86-64 and AArch64 give a computed NaN opposite signs.
test_a_nan_that_a_users_call_computes_leaves_only_its_own_bits_open() {
	cat >a.wat <<-'END'
		(module (import "env" "log" (func $log (param f32))) (memory 1) (global $last (mut f64) (f64.const 0))
		  (func (export "divide") (param $x f32) (result f32) (local $y f32)
		    (f32.store (i32.const 8) (local.tee $y (f32.div (local.get $x) (local.get $x))))
		    (i32.store (i32.const 12) (i32.const 7001))
		    (global.set $last (f64.promote_f32 (local.get $y))) (call $log (local.get $y)) (local.get $y))
		  (func (export "bits") (result i32) (i32.load (i32.const 8)))
		  (func (export "negate") (param f32) (result f32) (f32.neg (local.get 0))))
	END
	wat2wasm a.wat
	printf '(%s)\n' 'module file "a.wasm"' 'invoke "divide" (f32.const '{0,nan:0x400123,0}')' 'invoke "bits"' \
		'invoke "divide" (f32.const 1)' 'invoke "negate" (f32.const nan:0x400123)' >calls.wast
	grade 0 check calls.wast 'TARGET=x86_64 aarch64'
	equal "$(not_passing)" ''
	holds out/programs/calls.wast '(f32.const 0)) (f32.const nan:canonical))'
	holds out/programs/calls.wast '(f32.const -nan:0x400123))'
	planted 7001 1 check calls.wast
	equal "$(first_failure)" 'divide: miscompile: expected 0x59 at address 0xc (12), got 0x58; after the call of "divide" at line 2'
}

test_the_recordings_of_one_module_reach_it_together() {
	echo '(module (func (export "a")) (func (export "b")) (func (export "c")) (func $hidden))' >m.wat
	wat2wasm --debug-names m.wat
	mkdir recorded
	local name
	for name in a b; do
		printf '%s\n' '(recording)' '(module $module file "../m.wasm")' "(assert_return (invoke \$module \"$name\"))" >"recorded/$name.wast"
	done
	grade 0 check recorded REACH=50
	holds stdout 'recorded/a.wast and 1 more script of its module: 2 recorded calls'
	holds stdout 'an export never ran (not called in the recorded run): c'
	holds stdout 'largest functions not reached: c (1 byte), hidden (1 byte)'
	grade 1 check recorded REACH=51
}
