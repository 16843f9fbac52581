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
