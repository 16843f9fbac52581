#!/bin/bash
# Builds the C library of the release WASMER_VERSION from its makers' crate, for the host's CPU, with
# Cranelift and Singlepass. How well rustc optimises it has no bearing on the code that those write.
# shellcheck source=mk/sut/release.sh
. "${BASH_SOURCE[0]%/*}/../release.sh" wasmer WASMER_VERSION 7.4.2

if [[ ! -e $root/libwasmer.so ]]; then
	type -P cargo >/dev/null || refuse 'cannot find cargo: install Rust, or get the library another way and set WASMER_LIB='
	# What an interrupted build has left is used again.
	mkdir -p "$root/build"
	cd "$root/build"
	cargo info --quiet "wasmer-c-api@$version" >/dev/null || refuse "cannot download the crate wasmer-c-api $version"
	crates=("${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/"wasmer-c-api-$version.crate")
	tar -xzf "${crates[0]}" --strip-components=1
	CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off cargo build --release --locked --target-dir target \
		--no-default-features --features sys-default,cranelift,singlepass,wat || refuse "cannot build Wasmer $version"
	mv target/release/libwasmer.so "$root/"
	cd "$root"
	rm -r build
fi
echo "Wasmer $version is in $root. Grade it with SUT=wasmer WASMER_VERSION=$version"
