# shellcheck shell=bash disable=SC2016
# The whole grammar of scripts, and what other projects' runners add to it.

# planned <SCRIPT: leaves ./directives and ./plan.
planned() {
	wast-split --modules . | wast-assemble --modules . --or --enable-all -- wat2wasm >directives
	wast-plan --modules . <directives >plan
}

# Each directive's line and note, for those that have one.
notes() {
	record-field step plan line note | sed -n 's/\t\(..*\)/ \1/p'
}

test_every_form_of_an_instance_finds_its_module() {
	wast-split >directives <<-'END'
		(module definition $d (memory 1))
		(module definition (memory 2))
		(module $m (memory 3))
		(module instance)
		(module instance $d)
		(get $m "g") (get "g")
		(module instance $i $d)
		(module instance $wasmtimes)
		(get $wasmtimes "g")
		(assert_trap (module instance $d) "")
		(assert_unlinkable (module instance $j $m) "")
		(assert_unlinkable (module (memory 2)) "")
		(module instance)
	END
	# The first line that has the same module, then the action and its instance.
	equal "$(record-field directive directives line module-key action instance |
		awk '!($2 in first) { first[$2] = $1 } { print first[$2], $3, $4 }')" "$(
		cat <<-'END'
			1 define 0
			2 define 0
			3 instantiate 0
			3 instantiate 0
			1 instantiate 0
			3 get 3
			1 get 5
			1 instantiate 0
			2 instantiate 0
			2 get 9
			1 instantiate 0
			3 link 0
			2 link 0
			2 instantiate 0
		END
	)"
	equal "$(wast-split <<<'(module) (module instance $typo)' | record-field --number 2 directive - note)" \
		'mistake no module is defined as $typo'
}

test_other_runners_patterns_and_directives_are_read() {
	local directive expected
	while IFS='>' read -r directive expected; do
		equal "$(wast-split <<<"(module) $directive" | record-field --number 2 directive - action note expected)" \
			$'invoke\t\treturn '"$expected"
	done <<-'END'
		(assert_return (invoke "f") (ref.func 3) (ref.func $f))>ref:func ref:func
		(assert_return (invoke "f") (ref.i31_shared))>ref:i31
		(assert_return (invoke "f") (ref))>ref:any|ref:extern|ref:exn|ref:null
		(assert_return_func (invoke "f"))>ref:func
		(assert_return_canonical_nan (invoke "f"))>f32:nan:canonical|f64:nan:canonical
		(assert_return_arithmetic_nan_f64x2 (invoke "f"))>f64x2:nan:arithmetic,nan:arithmetic
		(script $s (script (assert_return (invoke "f") (i32.const 1))))>i32:1
	END
	exits 1 wast-split --name s <<<'(script (module)'
	holds stderr 's:1:1: this parenthesis is never closed'
}

test_names_from_before_2019_give_the_same_binary() {
	local old now
	while IFS='>' read -r old now; do
		printf '(module (memory 1) (global $get_local/ (mut i32) (i32.const 0)) (data "get_local") %s)\n' "$old" "$now"
	done >script.wast <<-'END'
		(table 1 anyfunc)>(table 1 funcref)
		(func (local i32) (set_local 0 (tee_local 0 (get_local 0))))>(func (local i32) (local.set 0 (local.tee 0 (local.get 0))))
		(func get_global 0 set_global $get_local/)>(func global.get 0 global.set 0)
		(func (drop (grow_memory (current_memory))))>(func (drop (memory.grow (memory.size))))
		(func unreachable i32.wrap/i64 i64.extend_u/i32 drop)>(func unreachable i32.wrap_i64 i64.extend_i32_u drop)
		(func unreachable i32.trunc_s:sat/f32 drop)>(func unreachable i32.trunc_sat_f32_s drop)
		(func unreachable i32.atomic.rmw8_u.add atomic.wake drop)>(func unreachable i32.atomic.rmw8.add_u memory.atomic.notify drop)
	END
	planned <script.wast
	equal "$(notes)" ''
	equal "$(record-field step plan module | uniq -c | awk '{ print $1 }' | xargs)" '2 2 2 2 2 2 2'
	# The assembler here may still know them, where a later one does not.
	exits 1 grep -E '[( ](anyfunc|[gs]et_(local|global))|[a-z]/[if]' ./*.wat
}

test_an_import_finds_its_provider_or_says_why_not() {
	planned <<-'END'
		(module $lib (func (export "f")) (memory (export "m") 1))
		(module (import "lib" "f" (func)))
		(assert_unlinkable (module (import "lib" "f" (func))) "unknown import")
		(module $other (func (export "g")) (func (export "f"))) (register "lib")
		(module $lib) (module (import "lib" "f" (func)))
		(module (import "wasi_snapshot_preview1" "proc_exit" (func (param i32))))
		(module (import "spectest" "global" (global i32)))
		(module (import "spectest" "memory" (memory 1 2 shared)))
		(module (import "lib" "h" (func)))
		(module (import "lib" "f" (func (param i32))))
	END
	equal "$(record-field step plan imports | head -n 7 | xargs)" '1:0 0:- 4:1'
	equal "$(notes)" "$(
		cat <<-'END'
			6 unsupported no module is registered as "wasi_snapshot_preview1", and no such host is modelled
			7 unsupported "spectest" exports no "global"
			8 unsupported "spectest" exports "memory" with another type
			9 mistake "lib" exports no "h"
			10 mistake "lib" exports "f" with another type
		END
	)"
}

test_atomics_and_shared_memories_are_planned_as_any_others() {
	planned <<-'END'
		(module (memory 1 1 shared)
		  (func (export "fence") (atomic.fence))
		  (func (export "load") (drop (i64.atomic.load32_u offset=8 (i32.const 0))))
		  (func (export "swap") (drop (i32.atomic.rmw.xchg (i32.const 0) (i32.const 1)))))
		(invoke "fence") (invoke "load") (invoke "swap")
	END
	equal "$(notes)" ''
	equal "$(record-field step plan traits | xargs)" '--- --- -r- -rw'
}

test_a_slip_of_the_keyboard_is_named() {
	planned <<-'END'
		(module (func (param i32) (drop (local.gte 0))))
		(module (func (param i32) (if (local.gte 0) (then))))
		(module (func (param i32) local.gte 0 drop))
		(module (func (param i32)) (exprot "f" (func 0)))
		(assert_retrun (invoke "f"))
		(assert_return (invoke "f") (i32.cnost 1))
	END
	equal "$(notes | sed -E 's/^(.) unsupported .*(local.gte|exprot|assert_retrun|i32.cnost).*/\1:\2/' | xargs)" \
		'1:local.gte 2:local.gte 3:local.gte 4:exprot 5:assert_retrun 6:i32.cnost'
}

test_only_a_lone_carriage_return_is_blamed_for_an_error() {
	printf ';; one\rtwo\n' | exits 1 wast-split
	holds stderr 'a lone carriage return ends the comment'
	printf ';; one\r\ntwo\n' | exits 1 wast-split
	lacks stderr 'carriage return'
	printf ';; one\rtwo\r' | exits 1 wast-split
	lacks stderr 'carriage return'
}
