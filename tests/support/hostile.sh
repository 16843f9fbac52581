# shellcheck shell=bash disable=SC2016
# Grades a script whose name, export and compiler's message would all be markup if they could.
grade_hostile_text() {
	mkdir suite
	cat >$'suite/<b>&,%\n::error::x\xff.wast' <<-'END'
		(module (func (export "</script><img src=x onerror=document.title='owned'>]]>\0a::error::y") (result i32) (i32.const 1)))
		(assert_return (invoke "</script><img src=x onerror=document.title='owned'>]]>\0a::error::y") (i32.const 2))
		(module (func (export "spare")))
		(invoke "spare")
	END
	wrap_wasm2c '! grep -q spare "$c" || { printf "<!-- <script>]]>\n::error::z \xff\x01\x1b[31m&" >&2; exit 1; }'
	grade 1 check suite WASM2C=./compiler GATE=coverage
}
