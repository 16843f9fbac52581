#!/bin/bash
# Installs wasm-opt from the release BINARYEN_VERSION of the npm package, which is built for Node.
# shellcheck source=mk/sut/release.sh
. "${BASH_SOURCE[0]%/*}/../release.sh" binaryen BINARYEN_VERSION 132.0.0

if [[ ! -x $root/bin/wasm-opt ]]; then
	type -P npm >/dev/null || refuse 'cannot find npm: install it, or get wasm-opt another way and set WASM_OPT='
	mkdir -p "$root/bin"
	scratch=$(mktemp -d "$root/download.XXXXXX")
	trap 'rm -rf "$scratch"' EXIT
	(cd "$scratch" && npm pack --silent --ignore-scripts "binaryen@$version" >/dev/null) || refuse "cannot download binaryen $version"
	tar -xzf "$scratch"/*.tgz -C "$scratch" package/bin/wasm-opt || refuse "binaryen $version has no wasm-opt"
	echo '{"type": "commonjs"}' >"$root/bin/package.json"
	chmod +x "$scratch/package/bin/wasm-opt"
	mv "$scratch/package/bin/wasm-opt" "$root/bin/"
fi
echo "wasm-opt $version is $root/bin/wasm-opt. Grade it with SUT=wasm-opt BINARYEN_VERSION=$version"
