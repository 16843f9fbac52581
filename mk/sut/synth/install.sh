#!/bin/bash
# Builds the release SYNTH_VERSION from its crate.
# shellcheck source=mk/sut/release.sh
. "${BASH_SOURCE[0]%/*}/../release.sh" synth SYNTH_VERSION 0.89.0

if [[ ! -x $root/bin/synth ]]; then
	type -P cargo >/dev/null || refuse 'cannot find cargo: install Rust 1.88 or later'
	cargo install synth-cli --version "$version" --locked --root "$root" || refuse "cannot build synth $version"
fi
echo "synth $version is $root/bin/synth. Grade it with SUT=synth SYNTH_VERSION=$version"
