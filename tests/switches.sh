# shellcheck shell=bash
# A script may ask for a compiler's switches, and a hunt draws them.

# with_switches LISTED: a toy adapter in ./adapters, whose compiler notes how it is run in ./runs.
with_switches() {
	cp -R "$ROOT/tests/adapters" .
	sed -i "s/\$(sut_flags)/& \$(sut_switches)/; 1a sut.switches := $1" adapters/toy.mk
	cat >toycc <<-END
		#!/bin/bash
		echo "\${TOY_MODE-unset} \${*:1:\$#-2}" >>$(printf %q "$PWD/runs")
		[[ \$* != *--gone* ]] || { echo 'no such flag' >&2 && exit 1; }
		[[ \$1 != --version ]] || exit 0
		exec $(printf %q "$PWD/adapters/toy/toycc") "\${@: -2}"
	END
	chmod +x toycc
	toy=(SUT=toy ADAPTERS=adapters TOYCC=./toycc)
}

# script_with LINES: writes a.wast.
script_with() {
	printf '%b\n%s' "$1" '(module (func (export "f") (result i32) (i32.const 7))) (assert_return (invoke "f") (i32.const 7))' >a.wast
}

test_a_script_gets_the_switches_that_it_asks_of_its_engine() {
	with_switches '-O0|-O1 -a,-b TOY_MODE=2'
	script_with '\xef\xbb\xbf;; switches for toy: -a,-b TOY_MODE=2\r\n;; switches for other: -x\r\n;; switches for fun are rare\r\n  ;; switches for toy: -O1\r'
	exits 0 wastgate check a.wast "${toy[@]}"
	equal "$(grep -v -e --version runs | sort -u)" $'2 -a -b -O1\nunset '
}

test_a_switch_that_the_adapter_does_not_list_never_reaches_the_compiler() {
	with_switches '-O0|-O1 -a,-b'
	local word
	for word in -a '-O0|-O1' '*' LD_PRELOAD=x; do
		script_with "\\n;; switches for toy: $word"
		exits 2 wastgate check a.wast "${toy[@]}"
		holds out/report.txt "a.wast:2:1: $word is not among the switches"
	done
	equal "$(grep -v -e --version runs | sort -u)" 'unset '
}

test_an_adapter_that_lists_flags_must_pass_them_on() {
	with_switches -O0
	# shellcheck disable=SC2016
	sed -i 's/$(sut_switches)//' adapters/toy.mk
	exits 2 wastgate check "${toy[@]}"
	holds stderr 'toy.mk lists the switch -O0, but no command'
}

test_a_hunt_draws_only_switches_that_the_release_takes() {
	with_switches '-O0|--gone'
	exits 2 wastgate hunt "${toy[@]}" SEED=1 PROGRAMS=0
	equal "$(<out/work/lanes/toy-aarch64.switches)" -O0

	printf -- '-O0\t-O1\n-a\n-b\n' >switches
	local first
	for first in {1..60}; do
		"$WASTGATE_BIN/hunt-gen" --seed 1 --first "$first" --count 0 --switches switches --engine toy
	done >drawn
	equal "$(cut -d: -f2 drawn | xargs -n1 | sort -u | xargs)" '-O0 -O1 -a -b'
	holds drawn '-a -b'
	holds drawn '-b -a'
	equal "$(grep -c -e '-O.*-O' drawn)" 0
	(($(wc -l <drawn) < 55 && $(grep -c -e -O1 drawn) < 25))

	echo -O1 >cures
	for first in {1..60}; do
		"$WASTGATE_BIN/hunt-gen" --seed 1 --first "$first" --count 0 --switches switches --cures cures --engine toy
	done >drawn
	(($(grep -c -e -O1 drawn) > 35))
}
