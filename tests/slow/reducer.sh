# shellcheck shell=bash disable=SC2016
# The reducer on modules of WebAssembly 3.0, each with one bug planted.

# reduces_to LINES WORD: the last check's failures come to a finding that is so short and has the word.
reduces_to() {
	exits 0 wastgate triage
	local finding
	finding=$(grep -lF -- "$2" out/findings/*.wast | head -n 1)
	lacks "$finding" binary
	(($(wc -l <"$finding") <= $1)) || fail "it is too long: $(<"$finding")"
	cp "$finding" found.wast
}

# with_planted_bug SCRIPT SED LINES WORD: in the C of a current wasm2c.
with_planted_bug() {
	needs TEST_WABT TEST_SHARED
	PATH=$TEST_WABT/bin:$PATH
	wrap_wasm2c "sed -i -E $(printf %q "$2") \"\$c\""
	local settings=(SUT=wasm2c "TARGET=$(uname -m)" "WASM2C_INCLUDE=$TEST_WABT/include")
	exits 1 wastgate check "$TEST_SHARED/testsuite/$1" "${settings[@]}" WASM2C=./compiler SUT_DEPS=compiler "WASM_TOOLS=$TEST_WASM_TOOLS"
	reduces_to "$3" "$4"
	exits 0 wastgate check found.wast "${settings[@]}" "WASM_TOOLS=$TEST_WASM_TOOLS"
}

test_a_throw_that_loses_its_value_is_reduced() {
	with_planted_bug throw.wast 's/^( *)(wasm_rt_load_exception.*sizeof\(.*, &tmp\);)/\1memset(\&tmp, 0, sizeof tmp); \2/' 15 throw
}

test_a_tail_call_that_spoils_an_argument_is_reduced() {
	with_planted_bug return_call.wast 's/next->fn = &?[a-z_]*tailcall/((char *)tail_call_stack)[8] ^= 1; &/' 15 return_call
}

test_a_store_that_cuts_its_address_to_16_bits_is_reduced() {
	with_planted_bug memory_trap64.wast 's/(i32_store.*, )\(u64\)(\(var_j)/\1(u16)\2/' 15 '(memory i64'
}

# This V8 takes array.get_s for array.get_u, and wasmtime is the oracle.
test_a_bug_in_an_array_is_reduced_past_structs_casts_and_groups() {
	needs TEST_CACHE TEST_WASMTIME TEST_WASM_TOOLS
	cat >unsigned.cjs <<-'END'
		const { Module } = WebAssembly;
		WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) =>
			new Module(new Uint8Array(bytes).map((byte, i, all) => all[i - 1] === 0xfb && byte === 0x0c ? 0x0d : byte)) });
	END
	printf '#!/bin/bash\nexec %q --require %q "$@"\n' "$TEST_CACHE/nodejs-26.10.0/bin/node" "$PWD/unsigned.cjs" >node
	chmod +x node
	cat >a.wast <<-'END'
		(module
		  (rec (type $bytes (array (mut i8)))
		    (type $link (sub (struct (field (ref null $link)) (field f64))))
		    (type $leaf (sub $link (struct (field (ref null $link)) (field f64) (field (mut (ref null $bytes)))))))
		  (type $step (func (param i32) (result i32)))
		  (tag $found (param (ref $leaf)))
		  (global $list (mut (ref null $link)) (ref.null none))
		  (table $boxes 2 anyref)
		  (elem declare func $twice)
		  (func $twice (type $step) (i32.shl (local.get 0) (i32.const 1)))
		  (func (export "push") (param i32)
		    (table.set $boxes (i32.const 1) (ref.i31 (local.get 0)))
		    (global.set $list (struct.new $leaf (global.get $list) (f64.const 2.5) (array.new $bytes (local.get 0) (i32.const 3)))))
		  (func (export "top") (result i32) (local $leaf (ref null $leaf))
		    (local.set $leaf (block $caught (result (ref $leaf))
		      (try_table (catch $found $caught)
		        (throw $found (block $is (result (ref $leaf))
		          (drop (br_on_cast $is (ref null $link) (ref $leaf) (global.get $list))) (unreachable))))
		      (unreachable)))
		    (return_call_ref $step
		      (i32.add (array.get_s $bytes (struct.get $leaf 2 (local.get $leaf)) (i32.const 2))
		        (i31.get_u (ref.cast i31ref (table.get $boxes (i32.const 1)))))
		      (ref.func $twice))))
		(invoke "push" (i32.const 7))
		(invoke "push" (i32.const 200))
		(assert_return (invoke "top") (i32.const 288))
	END
	exits 1 wastgate check a.wast SUT=v8 "TARGET=$(uname -m)" NODE=./node SUT_DEPS=unsigned.cjs ORACLE=wasmtime \
		"WASMTIME_LIB=$TEST_WASMTIME" "WASM_TOOLS=$TEST_WASM_TOOLS"
	reduces_to 12 array.get_s
	equal "$(grep -cE 'rec|tag|table|cast|call' found.wast)" 0
}

# triage_optimiser SED: of x.wast, with an optimiser that edits its text.
triage_optimiser() {
	printf '#!/bin/bash\nwasm2wat "$1" | sed %q | wat2wasm - -o "$2"\n' "$1" >optimise && chmod +x optimise
	exits 1 wastgate check x.wast SUT=optimiser 'OPTIMISER=./optimise {in} {out}' SUT_DEPS=optimise TIMEOUT=0.2
	exits 0 wastgate triage
}

test_a_hang_is_reduced_to_the_wrong_value_behind_it() {
	cat >x.wast <<-'END'
		(module (func (export "count") (param $left i32) (result i32) (local $turns i32)
		  (loop
		    (local.set $turns (i32.add (local.get $turns) (i32.const 1)))
		    (br_if 0 (local.tee $left (i32.shr_u (local.get $left) (i32.const 1)))))
		  (local.get $turns)))
		(assert_return (invoke "count" (i32.const -1)) (i32.const 32))
	END
	triage_optimiser s/i32.shr_u/i32.shr_s/
	holds out/verdicts.tsv $'\thang'
	holds out/findings.tsv 'wrong value'
	holds out/findings/*.wast i32.shr_u
}

# A product with a popcnt takes it 0.3 s, which is over a tenth of its limit. With a clz too, it never ends.
test_a_compiler_that_does_not_end_is_not_reduced_to_one_that_is_only_slow() {
	cat >x.wast <<-'END'
		(module (func (export "f") (param i32) (result i32) (i32.mul (i32.popcnt (local.get 0)) (i32.clz (i32.const 1))))
		  (func (export "other") (result f32) (f32.const 1)))
	END
	cat >optimise <<-'END'
		#!/bin/bash
		text=$(wasm2wat "$1")
		[[ $text != *i32.popcnt*i32.mul* ]] || timeout 0.3 yes >/dev/null
		[[ $text != *i32.popcnt*i32.clz*i32.mul* ]] || while :; do :; done
		cp "$1" "$2"
	END
	chmod +x optimise
	exits 1 wastgate check x.wast SUT=optimiser 'OPTIMISER=./optimise {in} {out}' SUT_DEPS=optimise COMPILE_TIMEOUT=1
	exits 0 wastgate triage
	holds out/findings.tsv 'did not end'
	holds out/findings/*.wast i32.clz
	lacks out/findings/*.wast f32.const
}

test_state_that_a_missing_trap_has_left_is_reduced_to_that_trap() {
	cat >x.wast <<-'END'
		(module (global $reached (export "reached") (mut i32) (i32.const 0))
		  (func (export "divide") (drop (i32.rem_u (i32.const 1) (i32.const 0))) (global.set $reached (i32.const 1))))
		(assert_trap (invoke "divide") "integer divide by zero")
		(assert_return (get "reached") (i32.const 0))
	END
	triage_optimiser s/i32.rem_u/i32.xor/
	equal "$(cut -f 3,4 out/findings.tsv)" $'2\ti32.rem_u does not trap (integer divide by zero)'
}

test_a_store_is_reduced_to_the_wrong_value_and_data_to_the_bytes_that_are_read() {
	cat >x.wast <<-'END'
		(module (memory 1) (data (i32.const 1000) "0123456789abcd\ff\ff")
		  (func (export "copy") (i32.store (i32.const 8) (i32.load16_s (i32.const 1014))))
		  (func (export "look") (result i32) (i32.load (i32.const 8))))
		(invoke "copy")
		(assert_return (invoke "look") (i32.const -1))
	END
	triage_optimiser s/i32.load16_s/i32.load16_u/
	lacks out/findings/*.wast i32.store
	lacks out/findings/*.wast 0123
}
