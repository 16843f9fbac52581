# shellcheck shell=bash disable=SC2016
# Making recordings, which needs Node. tests/recordings.sh replays one.

set_up_library() {
	cp "$ROOT"/tests/cases/recording/* .
	wat2wasm library.wat
}

# write_user FILE CODE: a program that has the exports of adder.wasm as `e`.
write_user() {
	wat2wasm -o adder.wasm - <<<'(module (func (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1))))'
	echo "const e = new WebAssembly.Instance(new WebAssembly.Module(require('fs').readFileSync('adder.wasm'))).exports; $2" >"$1"
}

files_in() {
	(cd "$1" && find . -type f -printf '%P\n' | sort | xargs)
}

test_the_program_sees_nothing_and_each_kind_of_lane_replays_it() {
	set_up_library
	export SHELL=/bin/sh
	exits 0 wastgate record RUN='node host.cjs' 'INTO=réc ord'
	equal "$(<stdout)" "$(node host.cjs)"
	holds stderr 'host.wast: 21 calls of the module, and 12 calls of its imports'
	cmp library.wasm 'réc ord/host.wasm'
	exits 0 wastgate check 'réc ord' SUT='wasm2c wasm2c-rt v8 optimiser' OPTIMISER='cp {in} {out}' "TARGET=$(uname -m)"
	equal "$(not_passing)" ''
	exits 0 wastgate check 'réc ord' SUT=wasm2c TARGET=thumb2
	equal "$(not_passing)" ''
}

test_triage_finds_the_function_at_fault_with_its_arguments() {
	set_up_library
	exits 0 wastgate record RUN='node host.cjs' INTO=recorded
	wrap_wasm2c 'sed -i "s/= I32_ROTL(/= I32_ROTR(/" "$c"'
	exits 1 wastgate check recorded SUT=wasm2c WASM2C=./compiler SUT_DEPS=compiler "TARGET=$(uname -m)"
	exits 0 wastgate triage
	holds out/findings/*.wast i32.rotl
	holds out/findings/*.wast 'function 8 of the recorded module, called with (i32.const 0xfde8) (i32.const 2000)'
	(($(wc -l <out/findings/*.wast) <= 10))
}

test_exceptions_cross_imports() {
	wat2wasm --enable-exceptions "$ROOT/tests/cases/recording/handlers.wat"
	cat >use.cjs <<-'END'
		const call = (how) => { if (how === 1) throw new Error(); if (how) e.throw(how); };
		const e = new WebAssembly.Instance(new WebAssembly.Module(require("fs").readFileSync("handlers.wasm")), { env: { call } }).exports;
		console.log(e.catch(0), e.catch(1), e.catch(7));
	END
	exits 0 wastgate record RUN='node use.cjs' INTO=recorded
	equal "$(<stdout)" '0 -1 7'
	exits 0 wastgate check recorded SUT=v8 "TARGET=$(uname -m)"
	equal "$(not_passing)" ''
	exits 1 wastgate check-expectations recorded SUT=wasm2c
	equal "$(not_passing)" '10:unsupported'
}

test_children_workers_contexts_and_es_modules_are_recorded() {
	write_user child.cjs 'e.add(Number(process.argv[2] ?? 2), 0)'
	cat >parent.mjs <<-'END'
		import { spawnSync } from "node:child_process";
		import { readFileSync } from "node:fs";
		import { runInNewContext } from "node:vm";
		import { Worker } from "node:worker_threads";
		const bytes = readFileSync("adder.wasm");
		const { module, instance } = await WebAssembly.instantiate(bytes);
		instance.exports.add(3, 0);
		new Worker("new WebAssembly.Instance(require('worker_threads').workerData).exports.add(4, 0)", { eval: true, workerData: module });
		runInNewContext("new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.add(5, 0)", { bytes });
		spawnSync(process.execPath, ["child.cjs", "6"], { env: {} });
	END
	exits 0 wastgate record RUN='NODE_OPTIONS=--no-warnings node child.cjs && node child.cjs && node parent.mjs' INTO=recorded
	equal "$(grep -ho '"add" (i32.const .' recorded/*.wast | grep -o '.$' | sort | xargs)" '2 3 4 5 6'
}

test_a_wasi_command_gets_arguments_input_and_a_copy_of_its_files() {
	cat >app.c <<-'END'
		#include <stdio.h>
		int main(int count, char **words) {
			FILE *file = fopen(words[1], "r+");
			printf("%d %c %c\n", count, getc(file), getchar());
			return fputs("changed", file) < 0 || fclose(file);
		}
	END
	clang --target=wasm32-wasi -O1 app.c -o app.wasm
	mkdir files && echo f >'files/a b' && echo i >input
	exits 0 wastgate record app.wasm "ARGS='a b' c" STDIN=input DIR=files INTO=recorded
	equal "$(<stdout) $(<'files/a b')" '3 f i f'
	cmp app.wasm recorded/app.wasm
	rm -r files input
	exits 0 wastgate check recorded SUT=wasm2c "TARGET=$(uname -m)"
	equal "$(not_passing)" ''
}

test_recording_again_replaces_only_its_own_files() {
	write_user first.cjs 'e.add(1, 2)'
	write_user second.cjs 'e.add(3, 4)'
	mkdir recorded && echo mine | tee recorded/second.wast >recorded/notes
	exits 0 wastgate record RUN='node first.cjs' INTO=recorded
	cp -r recorded before
	exits 2 wastgate record RUN='node second.cjs && false' INTO=recorded
	exits 2 wastgate record RUN='node -e 0' INTO=recorded
	holds stderr 'the command ran no WebAssembly module'
	diff -r before recorded
	sed -i 's/$/\r/' recorded/first.wast
	exits 0 wastgate record RUN='node second.cjs' INTO=recorded
	equal "$(files_in recorded) $(<recorded/second.wast)" 'notes recorded.txt second-2.wast second.wasm second.wast mine'
	echo ';; an edit' >>recorded/second-2.wast
	exits 2 wastgate record RUN='node first.cjs' INTO=recorded
	holds stderr 'second-2.wast was changed after it was recorded'
}

test_what_cannot_be_recorded_is_refused() {
	write_user endless.cjs 'for (;;) e.add(1, 2)'
	exits 2 wastgate record RUN='node endless.cjs' INTO=recorded
	holds stderr 'has passed the limit of 1,000,000 steps'
	write_user shared.cjs 'console.log(e.f())'
	wat2wasm --enable-threads -o adder.wasm - <<<'(module (memory (export "m") 1 1 shared) (func (export "f") (result i32) (i32.const 5)))'
	exits 2 wastgate record RUN='node shared.cjs' INTO=recorded
	equal "$(<stdout)" 5
	holds stderr 'an instance of shared is not recorded: its memory is shared'
	[[ ! -e recorded ]]
}
