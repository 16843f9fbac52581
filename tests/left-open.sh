# shellcheck shell=bash
# oracle-consult, on results that are written by hand.
flags=()

# add_oracle ROLE NAME ENGINE KIND SECOND-WAY [PROGRAM]: it is WABT's interpreter, or that program.
add_oracle() {
	local command
	command="oracle-exec --program ${6:-spectest-interp} --offered $(wabt_flags) --scratch oracle --features $2.features --directives directives"
	mkdir -p modules
	wast-split --modules modules "$ROOT/mk/stage/features.wast" | wast-assemble --modules modules --or --enable-all -- wat2wasm >directives
	wast-plan --modules modules <directives | $command --modules modules | result-canon >results
	diff-verdict directives results >"$2.features" || (($? == 1))
	printf '%s\t' "${@:1:5}" "$2.features" >>oracles
	echo "$command" >>oracles
}

# blamed_as_marked <SCRIPT: a line that ends in ";; WORD [OUTCOME DETAIL]" has that result, and gets
# that blame or verdict. Every other line has the result that it expects, and passes.
blamed_as_marked() {
	cat >x.wast
	[[ -e oracles ]] || add_oracle named wabt wabt interpreter ''
	wast-split --modules modules x.wast | wast-assemble --modules modules --or --enable-all -- wat2wasm >directives
	wast-plan --modules modules <directives >plan
	record-field directive directives number line expected | awk -F'\t' -v OFS='\t' '
		NR == FNR { if (sub(/.*;; [^ ]* /, "")) given[FNR] = $0; next }
		{ result = $2 in given ? given[$2] : $3; sub(/^success/, "return", result); sub(/^exhaustion/, "trap", result)
		  sub(/ /, "\t", result); print $1, result }' x.wast - | result-canon >results
	cp plan directives modules
	oracle-consult --modules modules --scratch reruns --oracles oracles "${flags[@]}" <results >opinions || (($? == 1))
	diff-verdict --oracle opinions directives results >rows || (($? == 1))
	equal "$(record-field verdict rows line verdict blame | awk '$2 != "pass" { print $1, $NF }')" \
		"$(awk 'sub(/.*;; /, "") && $1 != "pass" { print NR, $1 }' x.wast)"
}

# shellcheck disable=SC2016
growing='(module (memory 1 9) (table $t 1 9 externref)
  (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))
  (func (export "grow quietly") (param i32) (drop (memory.grow (local.get 0))))
  (func (export "fill") (result i32) (loop (br_if 0 (i32.ne (memory.grow (i32.const 1)) (i32.const -1)))) (memory.size))
  (func (export "size") (result i32) (memory.size))
  (func (export "load") (param i32) (result i32) (i32.load (local.get 0)))
  (func (export "store") (param i32) (i32.store (local.get 0) (i32.const 7)))
  (func (export "grow table") (param i32) (result i32) (table.grow $t (ref.null extern) (local.get 0)))
  (func (export "table size") (result i32) (table.size $t)))'

test_a_refused_grow_and_what_follows_from_it_are_left_open() {
	blamed_as_marked <<-END
		$growing
		(assert_return (invoke "grow" (i32.const 0)) (i32.const 1))
		(assert_return (invoke "grow" (i32.const 2)) (i32.const 1)) ;; left-open return i32:-1
		(assert_return (invoke "size") (i32.const 3)) ;; left-open return i32:1
		(assert_return (invoke "load" (i32.const 70000)) (i32.const 0)) ;; left-open trap out of bounds memory access
		(assert_return (invoke "load" (i32.const 0)) (i32.const 0)) ;; miscompile return i32:8
		(assert_return (invoke "grow table" (i32.const 3)) (i32.const 1)) ;; left-open return i32:-1
		(assert_return (invoke "table size") (i32.const 4)) ;; left-open return i32:1
		$growing
		(assert_return (invoke "grow" (i32.const 1)) (i32.const 1))
		(invoke "grow quietly" (i32.const 4))
		(assert_return (invoke "grow" (i32.const 1)) (i32.const 6)) ;; left-open return i32:2
		(assert_return (invoke "grow table" (i32.const 3)) (i32.const 1))
		(assert_return (invoke "fill") (i32.const 9)) ;; left-open return i32:5
		$growing
		(assert_return (invoke "grow" (i32.const 8)) (i32.const -1)) ;; left-open return i32:1
		(module (memory 1) (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0))))
		(assert_return (invoke "grow" (i32.const 0)) (i32.const 1))
		(assert_return (invoke "grow" (i32.const 2)) (i32.const 1)) ;; left-open return i32:-1
		(module (memory i64 1) (func (export "grow") (result i64) (memory.grow (i64.const 1))))
		(assert_return (invoke "grow") (i64.const 1)) ;; left-open return i64:-1
	END
}

test_an_engine_may_refuse_every_memory_and_no_table() {
	blamed_as_marked <<-'END'
		(module (memory 1 3) (table $t 1 externref)
		  (func (export "grow both") (param $turns i32) (result i32 i32)
		    (loop
		      (drop (memory.grow (i32.const 1)))
		      (drop (table.grow $t (ref.null extern) (i32.const 1)))
		      (br_if 0 (local.tee $turns (i32.sub (local.get $turns) (i32.const 1)))))
		    (memory.size) (table.size $t)))
		(assert_return (invoke "grow both" (i32.const 100)) (i32.const 3) (i32.const 101)) ;; left-open return i32:1 i32:101
	END
}

test_no_refusal_explains_growth_past_the_maximum_or_a_grow_that_did_nothing() {
	blamed_as_marked <<-END
		$growing
		(assert_return (invoke "grow" (i32.const 9)) (i32.const -1)) ;; miscompile return i32:1
		(assert_return (invoke "grow table" (i32.const 9)) (i32.const -1)) ;; miscompile return i32:1
		$growing
		(assert_return (invoke "grow" (i32.const 2)) (i32.const 1))
		(assert_return (invoke "size") (i32.const 3)) ;; miscompile return i32:1
		(assert_return (invoke "load" (i32.const 70000)) (i32.const 0)) ;; miscompile trap out of bounds memory access
		$growing
		(assert_return (invoke "grow" (i32.const 2)) (i32.const 5)) ;; wrong-expectation return i32:-1
	END
}

test_only_the_bits_of_a_nan_that_the_spec_frees_are_left_open() {
	blamed_as_marked <<-'END'
		(module (memory 1)
		  (func (export "div") (param f32 f32) (result f32) (f32.div (local.get 0) (local.get 1)))
		  (func (export "neg") (param f32) (result f32) (f32.neg (local.get 0)))
		  (func (export "root") (param f64) (result i64) (i64.reinterpret_f64 (f64.sqrt (local.get 0))))
		  (func (export "quiet bit") (param f32) (result i32)
		    (i32.and (i32.reinterpret_f32 (f32.sub (local.get 0) (f32.const 0))) (i32.const 0x7fc00000)))
		  (func (export "sign") (param f64) (result f32) (f32.copysign (f32.const 1) (f32.demote_f64 (local.get 0))))
		  (func (export "signs") (param f32) (result i32)
		    (i32.xor (i32.reinterpret_f32 (f32.ceil (local.get 0))) (i32.reinterpret_f32 (f32.floor (local.get 0)))))
		  (func (export "hash") (param f32) (result i32) (i32.mul (i32.reinterpret_f32 (f32.sqrt (local.get 0))) (i32.const 0x9e3779b9)))
		  (func (export "store") (param f64) (f64.store (i32.const 0) (f64.mul (local.get 0) (local.get 0))))
		  (func (export "top byte") (result i32) (i32.load8_u (i32.const 7)))
		  (func (export "lanes") (param v128) (result v128) (f32x4.add (local.get 0) (local.get 0)))
		  (func (export "wide") (param v128) (result v128) (f64x2.promote_low_f32x4 (local.get 0))))
		(assert_return (invoke "div" (f32.const 0) (f32.const 0)) (f32.const nan)) ;; left-open return f32:0xffc00000
		(assert_return (invoke "div" (f32.const 0) (f32.const 0)) (f32.const -nan)) ;; left-open return f32:0x7fc00000
		(assert_return (invoke "div" (f32.const 0) (f32.const 0)) (f32.const nan)) ;; miscompile return f32:0x7fc00001
		(assert_return (invoke "div" (f32.const 0) (f32.const 0)) (f32.const -nan)) ;; miscompile return f32:0
		(assert_return (invoke "div" (f32.const 0) (f32.const 0)) (f32.const nan:0x1)) ;; wrong-expectation return f32:0x7fc00000
		(assert_return (invoke "div" (f32.const nan:0x5) (f32.const 1)) (f32.const nan:0x400005)) ;; left-open return f32:0xffc01234
		(assert_return (invoke "div" (f32.const nan:0x5) (f32.const 1)) (f32.const nan:arithmetic)) ;; miscompile return f32:0x7f800005
		(assert_return (invoke "neg" (f32.const nan)) (f32.const -nan)) ;; miscompile return f32:0x7fc00000
		(assert_return (invoke "root" (f64.const -1)) (i64.const 0x7ff8000000000000)) ;; left-open return i64:0xfff8000000000000
		(assert_return (invoke "root" (f64.const 4)) (i64.const 0x4000000000000000)) ;; miscompile return i64:0xc000000000000000
		(assert_return (invoke "quiet bit" (f32.const nan:0x200000)) (i32.const 0x7fc00000)) ;; miscompile return i32:0x7f800000
		(assert_return (invoke "sign" (f64.const nan)) (f32.const 1)) ;; left-open return f32:0xbf800000
		(assert_return (invoke "signs" (f32.const nan)) (i32.const 0)) ;; left-open return i32:0x80000000
		(assert_return (invoke "hash" (f32.const nan:0x77)) (i32.const 0xfd8994ff)) ;; left-open return i32:0x11c00000
		(invoke "store" (f64.const nan))
		(assert_return (invoke "top byte") (i32.const 0x7f)) ;; left-open return i32:0xff
		(assert_return (invoke "lanes" (v128.const f32x4 1 nan 0 0)) (v128.const f32x4 2 nan 0 0)) ;; left-open return v128:0x0000000000000000ffc0000040000000
		(assert_return (invoke "lanes" (v128.const f32x4 1 nan 0 0)) (v128.const f32x4 2 nan 0 0)) ;; miscompile return v128:0x0000000000000000ffc00000c0000000
		(assert_return (invoke "wide" (v128.const f32x4 nan:0x1 0 0 0)) (v128.const f64x2 nan 0)) ;; left-open return v128:0x00000000000000007ff8000020000000
	END
}

test_the_depth_of_the_stack_is_left_open_but_a_runaway_is_not() {
	blamed_as_marked <<-'END'
		(module (global $calls (mut i32) (i32.const 0))
		  (func $down (export "down") (param i32) (result i32)
		    (if (result i32) (local.get 0)
		      (then (i32.add (call $down (i32.sub (local.get 0) (i32.const 1))) (i32.const 1))) (else (i32.const 0))))
		  (func $endless (export "endless") (global.set $calls (i32.add (global.get $calls) (i32.const 1))) (call $endless))
		  (func (export "went far") (result i32) (i32.gt_u (global.get $calls) (i32.const 1000))))
		(assert_return (invoke "down" (i32.const 1000)) (i32.const 1000)) ;; left-open trap call stack exhausted
		(assert_return (invoke "down" (i32.const 5)) (i32.const 5)) ;; miscompile trap call stack exhausted
		(assert_return (invoke "down" (i32.const 1000)) (i32.const 1000)) ;; miscompile return i32:999
		(assert_return (invoke "down" (i32.const 9000000)) (i32.const 9000000)) ;; left-open trap call stack exhausted
		(assert_return (invoke "down" (i32.const 9000000)) (i32.const 9000000)) ;; unconfirmed return i32:1
		(assert_exhaustion (invoke "down" (i32.const 1200)) "call stack exhausted") ;; left-open return i32:1200
		(assert_exhaustion (invoke "down" (i32.const 5)) "call stack exhausted") ;; wrong-expectation return i32:5
		(assert_exhaustion (invoke "endless") "call stack exhausted")
		(assert_return (invoke "went far") (i32.const 1)) ;; left-open return i32:0
		(assert_exhaustion (invoke "endless") "call stack exhausted") ;; miscompile return
	END
}

test_one_long_function_may_use_up_the_stack() {
	blamed_as_marked <<-END
		(module (func (export "short") (result i32) (i32.const 1))
		  (func (export "long") (result i32) (i32.const 1) $(printf '(i32.add (i32.const 0)) %.0s' {1..2000})))
		(assert_return (invoke "short") (i32.const 1)) ;; miscompile trap call stack exhausted
		(assert_return (invoke "long") (i32.const 1)) ;; left-open trap call stack exhausted
	END
}

test_a_lane_without_bounds_checks_is_not_held_to_them() {
	flags=(--lacks bounds-checks)
	blamed_as_marked <<-END
		$growing
		(assert_trap (invoke "load" (i32.const 70000)) "a wording of its own") ;; skipped return i32:3
		(assert_return (invoke "grow" (i32.const 1)) (i32.const 1)) ;; left-open return i32:-1
		(assert_return (invoke "load" (i32.const 70000)) (i32.const 0)) ;; left-open crash
		(assert_return (invoke "load" (i32.const 0)) (i32.const 0)) ;; miscompile return i32:8
	END
}

test_a_module_that_only_an_old_spec_calls_invalid_is_the_scripts_fault() {
	blamed_as_marked <<-'END'
		(assert_invalid (module (memory 1) (memory 1)) "multiple memories") ;; wrong-expectation accepted
		(assert_invalid (module (func (result i32 i64) (unreachable))) "invalid result arity") ;; wrong-expectation accepted
		(assert_invalid (module binary "\00asm\01\00\00\00" "\08\01\00") "unknown function") ;; miscompile accepted
	END
	equal "$(record-field verdict rows symptom | xargs)" 'valid-today valid-today accepted-invalid'
	holds rows 'the module is valid today'
}

test_either_wording_of_a_trap_past_a_tables_end_will_do() {
	blamed_as_marked <<-'END'
		(module (table 1 funcref) (func (export "get") (drop (table.get 0 (i32.const 3))))
		  (func (export "call") (call_indirect (i32.const 3))))
		(assert_trap (invoke "get") "undefined element") ;; pass trap out of bounds table access
		(assert_trap (invoke "call") "out of bounds table access") ;; pass trap undefined element
		(assert_trap (invoke "call") "undefined element") ;; miscompile trap uninitialized element
	END
}

test_only_a_vector_store_that_qemu_tears_is_the_emulators() {
	cat >script <<-'END'
		(module (memory 1)
		  (func (export "put") (param i32) (v128.store offset=1 (local.get 0) (v128.const i64x2 7 -1)))
		  (func (export "put64") (param i32) (i64.store (local.get 0) (i64.const -1)))
		  (func (export "peek") (param i32) (result i32) (i32.load (local.get 0))))
		(assert_trap (invoke "put" (i32.const 65520)) "out of bounds memory access")
		(assert_return (invoke "peek" (i32.const 65521)) (i32.const 0)) ;; emulator return i32:7
		(assert_return (invoke "peek" (i32.const 65529)) (i32.const 0)) ;; miscompile return i32:-1
		(assert_trap (invoke "put64" (i32.const 65532)) "out of bounds memory access")
		(assert_return (invoke "peek" (i32.const 65532)) (i32.const 0)) ;; miscompile return i32:-1
	END
	sed 's/;; emulator/;; miscompile/' script | blamed_as_marked
	flags=(--emulated)
	blamed_as_marked <script
}

test_a_trap_or_link_error_of_another_kind_is_a_miscompile_only_if_the_oracle_rules_it_out() {
	blamed_as_marked <<-'END'
		(module (memory 1) (func (export "odd") (drop (i32.atomic.load (i32.const 1)))))
		(assert_trap (invoke "odd") "out of bounds memory access") ;; unconfirmed trap unaligned atomic
		(assert_trap (invoke "odd") "unaligned atomic") ;; miscompile trap unreachable
		(assert_trap (invoke "odd") "integer overflow") ;; wrong-expectation trap unaligned atomic
		(assert_unlinkable (module (import "spectest" "absent" (func))) "incompatible import type") ;; wrong-expectation unlinkable unknown import
		(assert_unlinkable (module (import "spectest" "memory" (func))) "unknown import") ;; wrong-expectation unlinkable incompatible import type
		(assert_unlinkable (module (import "spectest" "memory" (func))) "its own words") ;; pass unlinkable incompatible import type
	END
}

# write_faulty_oracle [RIGHT WRONG]: by default, ./faulty agrees with the wrong script of `blames`.
write_faulty_oracle() {
	printf '#!/bin/bash\nspectest-interp "$@" | sed -u "s/(i64:%s)/(i64:%s)/"\n' "${1:-777}" "${2:-778}" >faulty
	chmod +x faulty
}

# blames BLAME DOUBT: for a compiler that rightly gives 777 where the script has 778.
blames() {
	blamed_as_marked <<-END
		(module (func (export "f") (result i32) (i32.extend16_s (i32.const 777))))
		(assert_return (invoke "f") (i32.const 778)) ;; $1 return i32:777
	END
	equal "$(record-field --number 2 verdict rows doubt)" "$2"
	rm oracles ./*.features
}

test_a_bug_of_one_oracle_is_no_miscompile_when_another_can_be_asked() {
	write_faulty_oracle
	add_oracle named fast jit compiler slow ./faulty
	add_oracle second-way slow jit compiler fast
	blames unconfirmed 'the oracles fast and slow disagree'

	add_oracle named fast jit compiler slow ./faulty
	add_oracle second-way slow jit compiler fast ./faulty
	add_oracle named wabt wabt interpreter ''
	blames unconfirmed 'the oracles fast and wabt disagree'

	add_oracle named wabt wabt interpreter '' ./faulty
	add_oracle named fast jit compiler ''
	blames unconfirmed 'the oracles wabt and fast disagree'
}

test_a_compiler_confirms_only_with_a_second_unless_it_is_the_users_own() {
	write_faulty_oracle
	add_oracle named fast jit compiler '' ./faulty
	blames unconfirmed 'no second oracle could confirm what fast gives'

	add_oracle named fast jit compiler slow ./faulty
	add_oracle second-way slow jit compiler fast ./faulty
	blames miscompile ''

	add_oracle named mine mine users '' ./faulty
	blames miscompile 'the oracle mine is believed alone'
}

test_an_oracle_is_passed_over_if_it_is_under_test_or_lacks_a_feature() {
	write_faulty_oracle
	flags=(--graded jit)
	add_oracle named fast jit users '' ./faulty
	add_oracle named wabt wabt interpreter ''
	blames wrong-expectation ''

	# This one fails the test of sign extension.
	write_faulty_oracle 18446744071562067968 0
	add_oracle named wabt wabt interpreter '' ./faulty
	add_oracle named mine mine users ''
	blames wrong-expectation ''

	add_oracle named wabt wabt interpreter '' ./faulty
	cat "$ROOT/mk/sut/spare-oracles" >>oracles
	flags=(--graded v8)
	blames unconfirmed 'no oracle that can be used has passed the test of sign-extension'
	equal "$(record-field --number 2 verdict rows remedy)" 'ORACLE="wabt wasmtime"'
}
