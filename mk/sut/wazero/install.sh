#!/bin/bash
# Fetches the source of the release WAZERO_VERSION, and builds the driver once for each target, so
# that Go's cache has all that a check needs.
# shellcheck source=mk/sut/release.sh
. "${BASH_SOURCE[0]%/*}/../release.sh" wazero WAZERO_VERSION v1.12.0 'v[0-9][0-9A-Za-z.-]*'

go=$(type -P "${GO:-go}") || refuse 'cannot find go: install Go 1.21 or later from go.dev'
go=$(realpath -s "$go") && mkdir -p "$WASTGATE_CACHE"
scratch=$(mktemp -d "$root.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

if [[ ! -e $root ]]; then
	GOWORK=off "$go" mod download -json "github.com/tetratelabs/wazero@$version" >module ||
		refuse "cannot download wazero $version: $(jq -r .Error module)"
	# Its tests are most of its files, and every check takes a digest of them all.
	mkdir source
	tar -C "$(jq -r .Dir module)" -c --mode=u+w --exclude={testdata,site,examples,'*_test.go'} . | tar -C source -x
	mv source "$root"
fi

read -ra targets <<<"$TARGET"
for target in "${targets[@]}"; do
	[[ $target == aarch64 || $target == x86_64 ]] || continue
	mkdir -p "$target"
	# shellcheck source=mk/sut/wazero/build.sh
	(cd "$target" && . "$WASTGATE_HOME"/mk/sut/wazero/build.sh "$go" "$root" "$target" "$WASTGATE_HOME"/mk/sut/wazero)
done
echo "wazero $version is in $root. Grade it with SUT=wazero WAZERO_VERSION=$version"
