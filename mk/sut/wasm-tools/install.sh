#!/bin/bash
# Builds the release WASM_TOOLS_VERSION from its crate, with only the commands that wastgate and its tests run.
# shellcheck source=mk/sut/release.sh
. "${BASH_SOURCE[0]%/*}/../release.sh" wasm-tools WASM_TOOLS_VERSION 1.263.0

if [[ ! -x $root/bin/wasm-tools ]]; then
	type -P cargo >/dev/null || refuse 'cannot find cargo: install Rust'
	cargo install wasm-tools --version "$version" --locked --root "$root" \
		--no-default-features --features parse,validate,json-from-wast,print,shrink ||
		refuse "cannot build wasm-tools $version"
fi
echo "wasm-tools $version is $root/bin/wasm-tools. Assemble with it by WASM_TOOLS_VERSION=$version"
