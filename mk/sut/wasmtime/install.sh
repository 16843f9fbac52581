#!/bin/bash
# Installs the C library of the release WASMTIME_VERSION, which its makers' Python package holds. The
# host's comes too, for ORACLE=wasmtime.
# shellcheck source=mk/sut/release.sh
. "${BASH_SOURCE[0]%/*}/../release.sh" wasmtime WASMTIME_VERSION 51.0.0

install_for() {
	local pip
	pip=$(type -P pip3 || type -P pip) || refuse 'cannot find pip: install the package python3-pip'
	type -P unzip >/dev/null || refuse 'cannot find unzip: install the package unzip'
	mkdir -p "$root/$1"
	scratch=$(mktemp -d "$root/$1/download.XXXXXX")
	trap 'rm -rf "$scratch"' EXIT
	"$pip" download --quiet --disable-pip-version-check --no-deps --only-binary=:all: --dest "$scratch" \
		--platform=manylinux{1,2014,_2_28}_"$1" "wasmtime==$version" || refuse "cannot download wasmtime $version"
	# For a CPU that has no package, pip takes one without a library.
	unzip -qj "$scratch"/*.whl "wasmtime/linux-$1/_libwasmtime.so" -d "$scratch" 2>/dev/null ||
		refuse "wasmtime $version has no library for $1"
	mv "$scratch/_libwasmtime.so" "$root/$1/libwasmtime.so"
	rm -r "$scratch"
}

read -ra targets <<<"$TARGET $(uname -m)"
for target in "${targets[@]}"; do
	[[ $target != aarch64 && $target != x86_64 || -e $root/$target/libwasmtime.so ]] || install_for "$target"
done
echo "wasmtime $version is in $root. Grade it with SUT=wasmtime WASMTIME_VERSION=$version"
