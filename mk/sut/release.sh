# shellcheck shell=bash disable=SC2034
# usage: . release.sh NAME VARIABLE EXAMPLE [PATTERN]
# Begins an install.sh: sets `version` from the variable, and `root` to its folder in the cache.
set -euo pipefail
refuse() {
	echo "wastgate: $*" >&2
	exit 2
}

version=${!2-}
version_pattern=${4-'[0-9]+\.[0-9]+\.[0-9]+(-[[:alnum:].]+)?'}
[[ $version =~ ^$version_pattern$ ]] || refuse "name a release, as in $2=$3"
root=$(realpath -m -- "$WASTGATE_CACHE")/$1-$version
