# shellcheck shell=bash
# wast-expect, which makes assertions of bare actions.

# The script is a.wast, and each line of standard input is the outcome and detail of a directive.
prepare() {
	wast-split --modules . a.wast | wast-assemble --modules . -- wat2wasm >directives
	wast-plan --modules . <directives >plan
	awk '{ sub(/ /, "\t"); print NR "\t" $0 }' >results
}

test_each_bare_action_expects_the_result_given() {
	cat >a.wast <<-'END'
		(module (func (export "f")) (func (export "r") (result externref) (ref.null extern))) ;; kept
		(invoke "f")
		(invoke "f")
		(invoke "f")
		(invoke "f")
		(invoke "f")
		(invoke "f")
		(invoke "f")
		(invoke "r")
		(assert_return (invoke "f"))
		(module)
	END
	prepare <<-'END'
		return
		return
		return i32:4294967295 i64:7
		trap integer overflow
		trap call stack exhausted
		return f32:0xffc00001 f64:0x7ff0000000000001
		return f32:0xffc00001
		return v128:0x3f8000007fc000000000000000000000
		return ref:null
		trap unreachable
		trap unreachable
	END
	equal "$(wast-expect --modules . --open-nans <(printf '5\n7\n') a.wast <results)" "$(head -n 1 a.wast)"'
(invoke "f")
(assert_return (invoke "f") (i32.const -1) (i64.const 7))
(assert_trap (invoke "f") "integer overflow")
(assert_exhaustion (invoke "f") "call stack exhausted")
(assert_return (invoke "f") (f32.const nan:arithmetic) (f64.const nan:0x1))
(assert_return (invoke "f") (f32.const -nan:0x400001))
(assert_return (invoke "f") (v128.const f32x4 0 0 nan:arithmetic 0x1.000000p0))
(assert_return (invoke "r") (ref.null extern))
(assert_return (invoke "f"))
(assert_trap (module) "unreachable")'
}

test_results_that_do_not_fit_the_script_are_refused() {
	printf '(module (func (export "f")))\n(invoke "f")\n' >a.wast
	prepare <<<$'return\nreturn'
	exits 2 wast-expect --modules . a.wast < <(head -n 1 results)
	holds stderr 'is missing'
	exits 2 wast-expect --modules . a.wast < <(sed '2s/return/hang/' results)
	holds stderr 'a.wast:2: the oracle cannot say what this should give (hang'
	sed '2s/return/hang/' results | wast-expect --or-bare --modules . a.wast | cmp - a.wast
	exits 2 wast-expect --modules . a.wast < <(cat results results)
	holds stderr 'one too many'
	exits 2 wast-expect --modules . /dev/null <results
	holds stderr 'is not of /dev/null'
}

test_just_the_bits_that_differ_between_samples_are_left_open() {
	{ echo '(module (memory (export "m") 1) (func (export "f")))' && printf '(%s)\n' 'invoke "f"'{,,} 'effects "m"'{,,}; } >a.wast
	prepare <<-'END'
		return
		return f32:0xffc00000 f64:0xffffffffffffffff f32:0x7fc00001
		return i32:4290772992 v128:0xffffffffffffffffffffffffffffffff
		return v128:0x000000000000000000000001ffc00000
		return call:env.log(5,4290772992) output:-nan memory:0x2=c0ff07 size:65536
		return output:a memory:0x3=01 size:65536
		return memory:0x3=02 size:65536
	END
	sed 's/ffc0/7fc0/; s/f64:0xf*/f64:0x7ff8000000000000/; s/4290772992/2143289344/; s/-nan/nan/; s/c0ff/c07f/; s/output:a //' \
		results >./1
	equal "$(wast-expect --samples . --modules . a.wast <results | sed '1d; s/^(assert_return ([^)]*) //')" \
		'(f32.const nan:canonical) (f64.const nan:arithmetic) (f32.const nan:0x400001))
"i32:4290772992~0x80000000" (v128.const i64x2 0xffffffffffffffff 0xffffffffffffffff))
(v128.const f32x4 nan:canonical 0x0.000002p-126 0 0))
"call:env.log(5,?) output:? memory:0x2=c0 open:0x3=ff~80 memory:0x4=07 size:65536")
"open:host open:0x3=01 size:65536")
"memory:0x3=02 size:65536")'

	# Each sample shows only some of a payload's bits.
	sed 's/f64:0xffff/f64:0xfffc/' results >./2
	wast-expect --samples . --modules . a.wast <results >answered
	holds answered '(f64.const nan:arithmetic)'

	sed -i '3s/return.*/trap\tunreachable/' 1
	exits 2 wast-expect --samples . --modules . a.wast <results
	holds stderr 'a.wast:3: nothing can be expected here'
}
