# shellcheck shell=bash disable=SC2016
# wastgate as a project's tool: installed, with a testsuite submodule of the project's own.

use_git() {
	export GIT_CONFIG_GLOBAL=$PWD/gitconfig
	printf '[user]\nname = test\nemail = test@example.org\n[protocol "file"]\nallow = always\n' >gitconfig
}

commit_in() {
	git -C "$1" add -A && git -C "$1" commit -qm change
}

make_upstream() {
	git init -q upstream
	write_sums upstream/sums.wast
	for name in changed renamed removed; do
		printf '(module (func (export "%s")))\n(assert_return (invoke "%s"))\n' $name $name >upstream/$name.wast
	done
	mkdir upstream/proposals && echo '(' >upstream/proposals/ignored.wast
	commit_in upstream
}

test_a_users_whole_story() {
	use_git && make_upstream
	mkdir source && cp -R "$ROOT"/{Makefile,mk,tools,corpus,docs,README.md,CHANGELOG.md,LICENSE} source
	mkdir source/external && cp "$ROOT/external/testsuite.lock" source/external
	git init -q source && git -C source remote add origin https://me:secret@github.com/some-one/wast.gate.git
	commit_in source
	local commit
	commit=$(git -C source rev-parse HEAD)
	make -sC source install "DESTDIR=$PWD/root" 'PREFIX=/opt/my tools' >/dev/null
	make -sC source uninstall "DESTDIR=$PWD/nowhere"
	rm -rf source
	unset -f wastgate && unset WASTGATE_BIN
	local prefix="$PWD/root/opt/my tools"
	PATH="$prefix/bin:${PATH#*:}"
	exits 0 wastgate --help
	holds stdout 'wastgate check'
	equal "$(wastgate --version)" "wastgate $(<"$ROOT/mk/version")"
	exits 2 wastgate chekc
	holds stderr 'choose from: check'

	git init -q project && cd project || return
	mkdir my-tests && write_sums my-tests/a.wast && wrap_wasm2c
	exits 2 wastgate check my-tests/
	holds stderr 'name the compiler'
	exits 0 wastgate init SUT=wasm2c WASM2C=./compiler my-tests
	holds .github/workflows/wastgate.yml "uses: some-one/wast.gate/.github/actions/gate@$commit"
	exits 0 wastgate init SUT=synth
	holds stdout 'Kept wastgate.mk'
	touch mark
	exits 0 wastgate check
	equal "$(find . "$prefix" -newer mark -type f ! -path './out/*' ! -name 'std*')" ./runs
	exits 0 wastgate baseline-update

	wrap_wasm2c "$BREAK_ADD"
	exits 1 wastgate check
	exits 0 wastgate explain my-tests/a.wast:4 REDUCE_TRIALS=0
	holds stdout 'fail: miscompile'
	exits 1 wastgate baseline-update
	exits 0 wastgate baseline-update ACCEPT=known
	exits 0 wastgate check

	exits 1 wastgate repin "TESTSUITE_URL=$PWD/../upstream"
	[[ ! -e baseline/official.wasm2c-aarch64.tsv ]]
	exits 0 wastgate baseline-update official
	exits 0 wastgate check official my-tests

	echo mine >"$prefix/bin/other"
	make -sC "$ROOT" uninstall "PREFIX=$prefix"
	equal "$(find "$prefix" ! -type d)" "$prefix/bin/other"
}

test_repin_follows_upstream_and_puts_what_is_red_before_a_person() {
	use_git && make_upstream
	git init -q --bare origin && git clone -q origin project 2>/dev/null && cd project || return
	printf '/out\n/std*\n' >.gitignore
	grade 0 repin "TESTSUITE_URL=$PWD/../upstream"
	commit_in .

	echo '(assert_return (invoke "changed"))' >>../upstream/changed.wast && write_sums ../upstream/added.wast
	commit_in ../upstream
	grade 0 repin
	holds baseline/official.* added.wast
	holds external/testsuite.lock added.wast
	commit_in .

	echo '(assert_trap (invoke "changed") "unreachable")' >>../upstream/changed.wast
	git -C ../upstream mv renamed.wast new-name.wast && rm ../upstream/removed.wast
	commit_in ../upstream
	cat >../gh <<-'END'
		#!/bin/bash
		case $2 in
		list) [[ ! -e ../request ]] || echo pull/1 ;;
		create) [[ -e ../allowed && ! -e ../request ]] && cat "${*: -1}" >../request ;;
		esac
	END
	chmod +x ../gh && PATH=$PWD/..:$PATH
	grade 2 repin PULL_REQUEST=1
	holds stderr 'allows GitHub Actions to create pull requests'

	# The next run starts from a new checkout, and finds the branch on the remote.
	local branch
	branch=$(git branch --show-current)
	git switch -q - && git branch -qD "$branch"
	touch ../allowed
	grade 0 repin PULL_REQUEST=1
	git reset -q --hard
	grade 0 repin PULL_REQUEST=1
	holds stdout 'put up for review already: pull/1'
	for text in $'M\tchanged.wast' $'D\tremoved.wast' $'renamed.wast\tnew-name.wast' changed.wast:4 'gone from external/testsuite/removed.wast'; do
		holds ../request "$text"
	done
	equal "$(git -C ../origin diff --name-only "$branch"{~,} | xargs)" 'external/testsuite external/testsuite.lock'
}

test_the_official_suite_is_fetched_and_checked_against_its_lock() {
	use_git && make_upstream
	git init -q first
	(
		cd first || exit
		grade 0 repin "TESTSUITE_URL=$PWD/../upstream"
		rm -r out && commit_in .
	)
	git clone -q first project && cd project || return
	grade 0 check official
	equal "$(cut -f2 out/verdicts.tsv | uniq | xargs)" 'changed.wast removed.wast renamed.wast sums.wast'

	cp -R external/testsuite ../copy
	grade 0 check official TESTSUITE=../copy
	equal "$(jq -c .changes out/report.json)" '[]'
	touch ../copy/extra.wast
	grade 2 check official TESTSUITE=../copy
	holds stderr 'extra.wast is not in it'
	rm ../copy/extra.wast && echo >>../copy/sums.wast
	grade 2 check official TESTSUITE=../copy
	holds stderr 'sums.wast differs'
	rm ../copy/sums.wast
	grade 2 check official TESTSUITE=../copy
	holds stderr 'sums.wast is missing'

	cd .. && rm -rf upstream && git clone -q first offline && cd offline || return
	grade 2 check official
	holds stderr 'set TESTSUITE='
}

# The message for a missing compiler shows which one was chosen.
test_the_nearer_of_synth_and_its_version_wins() {
	write_sums a.wast
	echo 'SYNTH = ./own-build' >wastgate.mk
	exits 2 wastgate check SUT=synth SYNTH_VERSION=0.0.1 a.wast
	holds stderr synth-0.0.1/bin/synth
	exits 2 wastgate check SUT=synth SYNTH_VERSION= a.wast
	holds stderr ./own-build
	exits 2 wastgate explain SYNTH_VERSION=0.0.2 a.wast:4
	holds stderr synth-0.0.2/bin/synth

	echo 'SYNTH_VERSION = 0.0.3' >wastgate.mk
	exits 2 wastgate check SUT=synth SYNTH=./own-build a.wast
	holds stderr ./own-build
	SYNTH=./own-build exits 2 wastgate check SUT=synth a.wast
	holds stderr synth-0.0.3/bin/synth
}

test_a_tilde_is_the_home_folder_for_every_goal() {
	use_git && make_upstream
	git init -q home && cd home || return
	export HOME=$PWD
	mkdir more && write_sums more/a.wast && write_sums b.wast && wrap_wasm2c
	exits 0 wastgate init SUT=wasm2c WASM2C=\~/compiler OUT=\~/o BASELINE=\~/known TESTSUITE=\~/suite \
		TESTSUITE_LOCK=\~/suite.lock 'SUT_DEPS=~/compiler ~/b.wast' 'SUITE=~/more ~/b.wast'
	holds wastgate.mk 'OUT = ~/o'
	exits 0 wastgate repin "TESTSUITE_URL=$PWD/../upstream"
	[[ -e suite.lock && -e suite/sums.wast && -e known/official.wasm2c-aarch64.tsv ]]
	exits 0 wastgate repin "TESTSUITE_URL=$PWD/../upstream"

	wrap_wasm2c "$BREAK_ADD"
	exits 1 wastgate check SHARD=1/1
	exits 0 wastgate explain-new REDUCE_TRIALS=0
	holds o/explained/1.txt miscompile
	exits 0 wastgate explain AT=\~/b.wast:4 REDUCE_TRIALS=0
	exits 1 wastgate merge SHARDS=\~/o OUT=\~/merged

	make -sC "$ROOT" install OUT=\~/o PREFIX=\~/local >/dev/null
	[[ -x local/bin/wastgate ]]
	make -sC "$ROOT" uninstall PREFIX=\~/local
	[[ ! -e local/bin/wastgate && ! -e \~ ]]
}
