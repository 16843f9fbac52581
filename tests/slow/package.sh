# shellcheck shell=bash
# The Debian package, unpacked elsewhere and used by someone who is not root.

test_the_package_grades_a_folder_for_an_ordinary_user() {
	make -sC "$ROOT" deb "OUT=$PWD/build"
	dpkg-deb -f build/wastgate.deb Depends >depends
	holds depends wabt
	holds depends libjansson
	apt-get install --simulate ./build/wastgate.deb >/dev/null

	lintian --fail-on error,warning --tag-display-limit 0 build/wastgate.deb
	(($(dpkg-deb -f build/wastgate.deb Installed-Size) > 1000))

	local place as_user=()
	place=$(mktemp -d)
	# shellcheck disable=SC2064
	trap "rm -rf '$place'" EXIT
	dpkg-deb -x build/wastgate.deb "$place"
	dpkg-deb -I build/wastgate.deb md5sums | (cd "$place" && md5sum --check --quiet)
	mkdir -p "$place/project/my-tests" && write_sums "$place/project/my-tests/a.wast"
	chmod 755 "$place" && chmod 777 "$place/project"
	((EUID != 0)) || as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
	cd "$place/project" || return
	exits 0 "${as_user[@]}" env -i PATH=/usr/bin:/bin "$place/usr/bin/wastgate" check SUT=wasm2c my-tests/
	equal "$(jq .executed out/report.json)" 4
	MANWIDTH=100 man --warnings -l "$place/usr/share/man/man1/wastgate.1.gz" >page 2>warnings
	holds page baseline-update
	equal "$(<warnings)" ''
}

test_the_workflows_that_init_writes_pass_actionlint() {
	needs TEST_ACTIONLINT
	mkdir plain full
	(cd plain && wastgate init SUT=wasm2c)
	# shellcheck disable=SC2016
	(cd full && wastgate init SUT=synth SYNTH_VERSION=0.89.0 TARGET=rv32 WASM_TOOLS=/opt/wasm-tools \
		'BUILD=echo "a: b" '\''${{ c }}'\')
	"$TEST_ACTIONLINT" -shellcheck= {plain,full}/.github/workflows/*.yml
}
