# shellcheck shell=bash disable=SC2016
# `bisect` on histories in which it could blame the wrong commit.
# shellcheck source=tests/support/history.sh
. "$ROOT/tests/support/history.sh"

test_bisect_guesses_nothing() {
	start_project
	commit 'still right'
	exits 2 wastgate bisect a.wast:4 GOOD=first
	holds stderr 'a.wast:4 passes at HEAD'
	exits 2 wastgate bisect a.wast:2 GOOD=first
	holds stderr 'no directive starts at a.wast:2'

	commit 'declines all' 'echo "error: not today" >&2; exit 1'
	commit 'wrong now' "$BREAK_ADD"
	exits 2 wastgate bisect a.wast:4 GOOD=first
	holds stderr 'it is one of these'
	holds stderr 'declines all'
	holds stderr 'wrong now'
	exits 0 wastgate bisect a.wast:4 GOOD=first BAD=HEAD~
	holds stdout 'goes from pass to declined'
	equal "$(tail -n 1 stdout)" "$(git rev-parse HEAD~) declines all"

	# BUILD does not make this one.
	exits 2 wastgate bisect a.wast:4 GOOD=first "WASM2C=$PWD/source"
	holds stderr 'by a relative path'
}

test_bisect_takes_the_last_checks_settings_a_submodule_and_a_tag_on_a_side_branch() {
	start_project
	git init -q ../library && (cd ../library && commit right : && commit wrong "$BREAK_ADD")
	git -c protocol.file.allow=always submodule --quiet add "$PWD/../library" library
	git -C library checkout -q HEAD~ && commit 'add the library'
	git switch -qc release && commit 'a release' && git tag v1 && git switch -q -
	commit 'before it'
	git -C library checkout -q - && commit 'move the library'
	local culprit
	culprit=$(git rev-parse HEAD)
	commit 'after it'
	rm -rf ../library

	mkdir tests && mv a.wast tests
	exits 1 wastgate check tests WASM2C=library/source TARGET=x86_64
	cp out/report.json ..
	exits 0 wastgate bisect AT=a.wast:4 GOOD=v1 BUILD=true
	holds stdout 'In wasm2c-x86_64'
	equal "$(tail -n 1 stdout)" "$culprit move the library"
	cmp out/report.json ../report.json
}

test_bisect_names_no_commit_for_a_bug_that_comes_and_goes() {
	start_project
	cp source ../sound
	commit 'the culprit' "$BREAK_ADD"
	commit 'innocent' && commit 'innocent too' && commit 'innocent as well'
	# The third build, which is the first in the middle, happens to come out right.
	local folder=${PWD%/*}
	exits 2 wastgate bisect a.wast:4 GOOD=first \
		"BUILD=bash build && echo >>$folder/builds && { ((\$(wc -l <$folder/builds) != 3)) || cp $folder/sound built; }"
	holds stderr 'does not always end in the same way'
}

test_bisect_takes_a_module_and_a_script_that_names_one() {
	start_project
	commit 'the culprit' "$BREAK_ADD"
	mkdir tests
	head -n 3 a.wast | wat2wasm - -o tests/sums.wasm
	printf '%s\n' '(module file "sums.wasm")' '(invoke "add" (i32.const 2) (i32.const 3))' >tests/calls.wast
	exits 1 wastgate check tests/sums.wasm WASM2C=./source TARGET=x86_64
	local place
	for place in "tests/sums.wasm:$(awk -F'\t' '$5 == "fail" { print $3; exit }' out/verdicts.tsv)" tests/calls.wast:2; do
		exits 0 wastgate bisect "$place" GOOD=first BUILD=true
		equal "$(tail -n 1 stdout)" "$(git rev-parse HEAD) the culprit"
	done
}
