# shellcheck shell=bash disable=SC2016
# Each filter alone, through its input, output and status.

test_every_filter_has_help() {
	local filter
	for filter in "$WASTGATE_BIN"/*; do
		[[ $filter != *.so ]] || continue
		exits 0 "$filter" --help
		holds stdout "usage: ${filter##*/}"
	done
}

test_time_limit_passes_on_output_and_status() {
	exits 3 time-limit --timeout 60 -- bash -c 'seq 200000; echo said >&2; exit 3'
	seq 200000 | cmp - stdout
	equal "$(<stderr)" said
	exits 134 time-limit --timeout 60 -- bash -c 'kill -ABRT $$'
	exits 124 time-limit --timeout 0.2 -- bash -c 'while :; do echo again; done'
	holds stderr 'did not end in 0.2 s'
}

test_split_spells_each_literal_once() {
	local literal spelling
	while IFS='>' read -r literal spelling; do
		equal "$(wast-split <<<"(module) (assert_return (get \"g\") $literal)" | record-field --number 2 directive - expected)" "return $spelling"
	done <<-'END'
		(i32.const -0x8000_0000)>i32:2147483648
		(i64.const +18446744073709551615)>i64:18446744073709551615
		(f32.const 0x1.000001000000001p0)>f32:0x3f800001
		(f32.const 1.00000005960464477539062501)>f32:0x3f800001
		(f32.const -nan:0x200000)>f32:0xffa00000
		(f64.const -0)>f64:0x8000000000000000
		(f64.const nan:arithmetic)>f64:nan:arithmetic
		(v128.const i16x8 1 2 3 4 5 6 7 -1)>v128:0xffff0007000600050004000300020001
		(v128.const f64x2 nan:canonical 1)>f64x2:nan:canonical,0x3ff0000000000000
		(either (i32.const 1) (either (ref.null func) (ref.extern 0)))>i32:1|ref:null|ref:extern:0
		(@note "x") (ref.struct)>ref:struct
	END
}

# The assembler is an independent reader of the same literals.
test_split_reads_random_floats_as_wat2wasm_does() {
	awk 'BEGIN { srand(7); for (i = 0; i < 400; i++) printf "%s%d.%d%09de%d\n", i % 2 ? "-" : "", rand() * 10, rand() * 1e9, rand() * 1e9, rand() * 84 - 48 }' >literals
	local type
	for type in f32 f64; do
		{ echo '(module' && sed "s/.*/(global $type ($type.const &))/" literals && echo ')'; } | wat2wasm - -o m.wasm
		equal "$(sed "s/.*/(invoke \"f\" ($type.const &))/" literals | wast-split | record-field directive - arguments)" \
			"$(wasm2wat m.wasm | sed -n 's/.*(\(f..\.const [^ ]*\) .*/(invoke "f" (\1))/p' | wast-split | record-field directive - arguments)"
	done
}

test_split_ties_actions_to_the_module_in_scope() {
	wast-split >records <<-'END'
		(module $a) (module definition $d (func))
		(module instance $b $d)
		(invoke
		  "x") (get $a "y\n\ff")
		(register "r" $a)
	END
	equal "$(record-field directive records line action instance | xargs)" '1 instantiate 0 1 define 0 2 instantiate 0 3 invoke 3 4 get 1 5 register 1'
	equal "$(record-field --number 5 directive records name)" 'y\n\xff'
}

test_split_names_the_place_of_a_syntax_error() {
	local script message
	while IFS='>' read -r script message; do
		printf '%b' "$script" >bad.wast
		exits 1 wast-split bad.wast
		holds stderr "bad.wast:$message"
	done <<-'END'
		(module)\r\n  (module>2:3: 
		(invoke "f" (i32.const 4294967296))>1:24: 
		(module)\n(; open>2:1: 
		(invoke "open)>1:9: 
		)>1:1: 
		\xff\xfe(\0m\0>1:1: 
	END
	{ printf '(module ' && head -c 20000 /dev/zero | tr '\0' '('; } >deep.wast
	exits 1 wast-split deep.wast
	holds stderr 'nested more than 10000 deep'
}

test_flatten_gives_an_image_with_offsets_and_refuses_relocations() {
	echo '.globl f; f: bl g; g: ret; .data; word: .quad g' | clang --target=aarch64-linux-gnu -c -x assembler - -o a.o
	echo '.globl h; h: bl f' | clang --target=aarch64-linux-gnu -c -x assembler - -o b.o
	exits 1 elf-flatten b.o image
	holds stderr 'relocations left'
	echo 'SECTIONS { . = 0x10000; .text : { *(.text) } . = 0x20000; .data : { *(.data) } }' >a.ld
	ld.lld -T a.ld -e f a.o b.o -o linked
	exits 0 elf-flatten linked image
	holds stdout $'symbol\t0x10000\t0x0\tword'
	equal "$(od -An -j 65536 -tx8 image | xargs)" 0000000000010004
	head -c 100 linked >short
	exits 1 elf-flatten short image
	holds stderr truncated
}

test_canon_gives_one_spelling() {
	printf '1\treturn\ti32:0x1ffffffff i64:-1 f32:1\r\n2\ttrap\tundefined table index\n3\ttrap\twho knows' | result-canon >stdout
	equal "$(cut -f3 stdout)" $'i32:4294967295 i64:18446744073709551615 f32:0x00000001\nundefined element\nwho knows'
	equal "$(result-canon --kindless stdout | cut -f3 | tail -n 2)" 'undefined element'
	exits 2 result-canon <<<$'1\treturn\ti32:x'
	holds stderr '<stdin>:1: '
	exits 2 result-canon <<<'1'
	holds stderr ':1: want 2 fields'
}

test_verdict_compares_by_bits_and_classes() {
	local expected actual verdict
	while IFS='>' read -r expected actual verdict; do
		wast-split <<<"(assert_return (invoke \"f\") $expected)" >directives
		exits "$([[ $verdict == pass ]] && echo 0 || echo 1)" diff-verdict directives <<<$'1\treturn\t'"$actual"
		equal "$expected $(cut -f3 stdout)" "$expected $verdict"
	done <<-'END'
		(f32.const nan:canonical)>f32:0xffc00000>pass
		(f32.const nan:canonical)>f32:0x7fc00001>fail
		(f32.const nan:arithmetic)>f32:0x7fc00001>pass
		(f32.const nan:arithmetic)>f32:0x7fa00000>fail
		(f32.const nan:arithmetic)>f64:0x7ff8000000000000>fail
		(f64.const 0)>f64:0x8000000000000000>fail
		(v128.const f64x2 nan:arithmetic 0)>v128:0x00000000000000007ff8000000000001>pass
		(v128.const f64x2 nan:arithmetic 0)>v128:0x7ff80000000000010000000000000000>fail
		(either (i32.const 1) (i32.const 2))>i32:2>pass
		(either (i32.const 1) (i32.const 2))>i32:3>fail
		(ref.eq)>ref:i31>pass
		(ref.struct)>ref:array>fail
		(ref.extern)>ref:null>fail
		(i32.const 1)>i32:1 i32:1>fail
		(i32.const 1)>>fail
	END
}

test_verdict_refuses_missing_and_extra_results() {
	wast-split <<<'(module) (module)' >directives
	exits 2 diff-verdict directives <<<$'1\treturn'
	holds stderr 'directive 2 is missing'
	exits 2 diff-verdict directives </dev/null
	holds stderr 'directive 1 is missing'
	exits 2 diff-verdict directives <<<$'1\treturn\n2\treturn\n3\treturn'
	holds stderr 'for no directive'
}

test_the_runners_maths_agrees_with_the_hosts() {
	local name flags=()
	for name in trunc floor ceil round nearbyint sqrt rint roundeven; do
		flags+=("-D$name=our_$name")
	done
	sed '/alias/d; /^THROUGH_DOUBLE/d' "$ROOT/tools/runner/libc/math.c" >ours.c
	clang -O1 -ffreestanding -I"$ROOT/tools/runner/libc/include" "${flags[@]}" -c ours.c
	clang -O1 -fno-builtin "$ROOT/tests/support/maths.c" ours.o -lm -o compare
	./compare
}

test_record_field_gives_fields_by_name() {
	wast-split --modules . <<<'(module (import "spectest" "print_i32" (func (param i32))) (export "f" (func 0)))
		(invoke "f" (i32.const 7))' | wast-assemble --modules . -- wat2wasm >directives
	wast-plan --modules . <directives >plan
	equal "$(record-field directive directives line arguments imports)" $'1\t\t"spectest"\n2\ti32:7\t'
	equal "$(record-field step - arguments imports <plan)" $'\t0:1\ni32:7\t'
	equal "$(record-field --number 2 step plan instance)" 1
	exits 2 record-field --number 3 step plan instance
	holds stderr 'plan has no record 3'
	exits 2 record-field step plan expected
	holds stderr "has a field 'expected'"
}

# Baselines hold these digests. The keys are those that the first release gave.
test_keys_never_change_and_nameless_ones_ignore_names() {
	local keys=(record-field directive - module-key key nameless-module-key nameless-key)
	equal "$(wast-split <<<'(module (func (export "f"))) (invoke "f")' | "${keys[@]}" | xargs)" \
		'cb9fd03c module cb9fd03c module cb9fd03c 5IFkff cb9fd03c 5IFkff'
	equal "$(wast-split <<<'(module $m (func $"a b" (export "f"))) (invoke $m "f")' | "${keys[@]}" | xargs)" \
		'055b3234 module cb9fd03c module 055b3234 2RJwM9 cb9fd03c 5IFkff'
}
