# shellcheck shell=bash disable=SC2016
# Each of these is green at first, and must then give what an empty OUT would.

# ./binary is a compiler that is no script. It runs ./compiler, which miscompiles, if FLAW is in its
# environment or its library says so; and otherwise wasm2c. It finds the library in early/ or late/.
build_binary() {
	write_sums a.wast && wrap_wasm2c "$BREAK_ADD"
	mkdir early late
	echo 'int is_flawed(void) { return 0; }' | clang -shared -x c - -o late/libflaw.so
	clang -x c - -Llate -lflaw -Wl,-rpath,'$ORIGIN/early:$ORIGIN/late' -o binary <<-END
		#include <stdlib.h>
		#include <unistd.h>
		int is_flawed(void);
		int main(int argc, char **argv) { execvp(is_flawed() || getenv("FLAW") ? "$PWD/compiler" : "wasm2c", argv); }
	END
	grade 0 check a.wast WASM2C=./binary
}

test_a_variable_that_the_compiler_reads() {
	build_binary
	FLAW=1 grade 1 check a.wast WASM2C=./binary
	rm runs
	FLAW=1 TERM=other SHLVL=9 grade 1 check a.wast WASM2C=./binary GATE=coverage
	[[ ! -e runs ]]
}

test_a_library_that_appears_earlier_on_the_rpath() {
	build_binary
	echo 'int is_flawed(void) { return 1; }' | clang -shared -x c - -o early/libflaw.so
	grade 1 check a.wast WASM2C=./binary
}

test_the_program_behind_a_wrapper() {
	write_sums a.wast && wrap_wasm2c ". $PWD/behind" && : >behind
	grade 0 check a.wast WASM2C=./compiler
	touch mark
	grade 0 check a.wast WASM2C=./compiler
	equal "$(find out/work -newer mark -name 'script.image' -o -newer mark -name runner -type f)" ''
	echo "$BREAK_ADD" >behind
	grade 1 check a.wast WASM2C=./compiler
}

test_the_program_behind_any_other_tool() {
	write_sums a.wast
	printf '#!/bin/bash\n. %q\n' "$PWD/behind" >emulator && chmod +x emulator
	echo "exec $(qemu_user aarch64) \"\$@\"" >behind
	grade 0 check a.wast QEMU=./emulator
	echo 'exit 1' >behind
	grade 2 check a.wast QEMU=./emulator
	holds stderr 'the runner did not start'
}

test_a_hidden_file_under_sut_deps() {
	write_sums a.wast && wrap_wasm2c ". $PWD/build/.libs/real"
	mkdir -p build/.libs && : >build/.libs/real && ln -s nowhere build/dangling
	grade 0 check a.wast WASM2C=./compiler SUT_DEPS=build
	echo "$BREAK_ADD" >build/.libs/real
	grade 1 check a.wast WASM2C=./compiler SUT_DEPS=build
}

test_settings_that_only_the_second_stage_or_the_embedder_reads() {
	write_sums a.wast && cp -R "$ROOT/tests/adapters" .
	cat >>adapters/toy.mk <<-'END'
		sut.settings := $(LATER) $(SKEW)
		sut.embedder_flags := -DSKEW=$(or $(SKEW),0)
		sut.finish := $(if $(LATER),sed 's/$$/\t-\tcompiler-crash\tlater/',cat >/dev/null)
	END
	sed -i 's/^\t\tvalues\[i\] = call_result(.*)/&, values[i].low += SKEW * (values[i].low == 5)/' adapters/toy/embed.c
	local toy=(a.wast SUT=toy ADAPTERS=adapters TOYCC=adapters/toy/toycc SUT_DEPS=adapters/toy/toycc)
	grade 0 check "${toy[@]}"
	grade 1 check "${toy[@]}" SKEW=1
	holds out/verdicts.tsv 'expected i32:5, got i32:6'
	wastgate check "${toy[@]}" LATER=1 >stdout || true
	holds out/verdicts.tsv 'the compiler crashed: later'
}

test_a_compiler_that_is_rebuilt_during_the_run() {
	write_sums a.wast && wrap_wasm2c && mv compiler sound
	wrap_wasm2c "$BREAK_ADD; [[ ! -e $PWD/rebuilding ]] || { cp $PWD/sound $PWD/new && mv $PWD/new $PWD/compiler; }"
	cp compiler flawed && touch rebuilding
	grade 2 check a.wast WASM2C=./compiler SUT_DEPS=sound -j1
	holds stderr 'compiler changed during the run'
	rm rebuilding && cp flawed compiler
	grade 1 check a.wast WASM2C=./compiler SUT_DEPS=sound
}

test_a_decline_under_a_limit_on_memory() {
	write_sums a.wast
	wrap_wasm2c "$BREAK_ADD"'; [[ $(ulimit -v) == unlimited ]] || ! grep -q mul "$c" || { echo "too large"; exit 1; }'
	(ulimit -v $((1 << 40)) && grade 0 check a.wast WASM2C=./compiler SUT_DEPS=compiler)
	grade 1 check a.wast WASM2C=./compiler SUT_DEPS=compiler
}

test_a_clang_that_cannot_start_blames_no_compiler() {
	write_sums a.wast
	grade 0 check a.wast
	echo >>a.wast
	(ulimit -v 120000 && grade 2 check a.wast)
	grep -qE 'could not (start|make)' stderr
	grade 0 check a.wast
}

test_a_time_out_or_a_kill() {
	write_sums a.wast
	local accident options=(a.wast WASM2C=./compiler SUT_DEPS=compiler COMPILE_TIMEOUT=1)
	for accident in 'kill -KILL $$' 'while :; do :; done'; do
		wrap_wasm2c "! grep -q spare \"\$c\" || [[ ! -e $PWD/unlucky ]] || $accident"
		touch unlucky
		wastgate check SUT=wasm2c "${options[@]}" >stdout || true
		equal "$(not_passing)" '7:declined 8:declined'
		rm unlucky
		grade 0 check "${options[@]}"
		equal "$(not_passing)" ''
	done
}

test_an_edit_to_wastgate_redoes_only_the_stages_that_read_it() {
	mkdir tree && cp -R "$ROOT"/{Makefile,mk,tools,corpus} tree
	write_sums a.wast
	redone_after_editing() {
		echo '/* edited */' | sed "${2-}" >>"tree/$1" && touch mark
		tree/mk/front/wastgate check SUT=wasm2c a.wast >/dev/null
		find out/work/scripts/a_* -newer mark -name '.done-*' -printf '%h\n' | while read -r stage; do
			[[ ! $(find "$stage" -newer mark -type f ! -name '.*') ]] || echo "${stage##*[./]}"
		done | sort | xargs
	}
	equal "$(redone_after_editing mk/report/page/style.css)" 'code finished image modules results'
	equal "$(redone_after_editing mk/report/page/style.css)" ''
	equal "$(grep -c '/\* edited' out/report.html)" 2
	equal "$(redone_after_editing mk/stage/grade.sh 's/^/#/')" results
	equal "$(redone_after_editing mk/stage/compile.sh 's/^/#/')" code
}
