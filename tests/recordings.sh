# shellcheck shell=bash disable=SC2016
# Replaying a recording. tests/slow/recording.sh makes recordings, which needs Node.

# Each constant from 7001 up shows in one way alone.
write_recording() {
	cat >parser.wat <<-'END'
		(module
		  (import "env" "read" (func $read (param i32) (result i32)))
		  (import "env" "fail" (func $fail))
		  (memory (export "memory") 1)
		  (func (export "note") (i32.store (i32.const 256) (i32.const 7001)))
		  (func (export "give up") (call $fail))
		  (func (export "parse") (result i32)
		    (drop (call $read (i32.const 7002)))
		    (if (i32.ne (i32.load (i32.const 16)) (i32.const 7003)) (then (call $fail)))
		    (i32.const 7004)))
	END
	wat2wasm parser.wat
	printf '\x5b\x1b' >input.bin
	cat >run.wast <<-'END'
		(recording)
		(module $module file "parser.wasm")
		(assert_import (invoke "parse") "env" "read" (i32.const 7002))
		(assert_return (invoke "note"))
		(assert_return (checksum "memory" 256 256) (i32.const SUM))
		(assert_import (invoke "give up") "env" "fail")
		(assert_trap (abort) "unreachable")
		(fill "memory" 16 file "input.bin")
		(assert_return (resume (i32.const 2)) (i32.const 7004))
	END
	local mixed=$((7001 * 0x9e3779b1 & 0xffffffff))
	sed -i "s/SUM/$(((mixed ^ mixed >> 15) + 256))/" run.wast
}

test_a_replay_fails_where_it_leaves_the_recording() {
	write_recording
	grade 0 check run.wast
	equal "$(not_passing)" ''
	local constant line detail
	while read -r constant line detail; do
		wrap_wasm2c "sed -i s/${constant}u/7000u/ \"\$c\""
		grade 1 check run.wast WASM2C=./compiler
		equal "$(awk -F'\t' '$5 == "fail" { print $3, $6 }' out/verdicts.tsv | sed 's/i32:[0-9]\{6,\}/SUM/g')" "$line miscompile: $detail"
		((line == 9)) || equal "$(detail_at 9)" "the replay has left the recording (at line $line)"
	done <<-'END'
		7001 5 expected SUM, got SUM; in the checksum of memory after the call of "note" at line 4
		7002 3 expected a call of the import env.read(i32:7002), got a call of the import env.read(i32:7000)
		7003 9 expected i32:7004, got a call of the import env.fail()
	END
}

test_a_recording_that_lacks_a_file_or_a_waiting_import_is_refused() {
	write_recording
	mv input.bin elsewhere.bin
	grade 2 check run.wast
	holds stderr 'run.wast:8: ./input.bin is missing'
	exits 1 wast-split <<<'(recording) (module) (assert_return (resume))'
	holds stderr "no import's call is waiting to end"
	exits 1 wast-split <<<'(module) (assert_import (invoke "f") "env" "g")'
	holds stderr 'this form needs a script that begins with (recording)'
}
