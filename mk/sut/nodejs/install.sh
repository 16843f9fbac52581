#!/bin/bash
# Installs conda-forge's build of the release NODEJS_VERSION of Node, for the host's CPU.
# shellcheck source=mk/sut/release.sh
. "${BASH_SOURCE[0]%/*}/../release.sh" nodejs NODEJS_VERSION 26.10.0

if [[ $("$root/bin/node" --version 2>/dev/null) != "v$version" ]]; then
	conda=$(type -P micromamba || type -P mamba || type -P conda) ||
		refuse 'cannot find micromamba, mamba or conda: install one, or get Node another way and set NODE='
	rm -rf -- "$root"
	"$conda" create --quiet --yes --prefix "$root" --override-channels --channel conda-forge "nodejs==$version" >&2 ||
		refuse "cannot install Node $version from conda-forge"
fi
echo "Node $version is $root/bin/node. Grade its V8 with SUT=v8 NODEJS_VERSION=$version"
