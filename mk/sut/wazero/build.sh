# shellcheck shell=bash
# usage: . build.sh GO SOURCE CPU DRIVER-FOLDER [vet]
# Builds ./driver, a static program, against wazero's source in that folder.
declare -A go_name=([aarch64]=arm64 [x86_64]=amd64)
ln -s -- "$2" wazero
cp -- "$4"/*.go .
[[ ! -e wazero/go.sum ]] || cat wazero/go.sum >go.sum
# From 1.21, Go fetches a newer toolchain by itself, but only one that the main module names in full.
language=$(awk '$1 == "go" { sub(/\r/, ""); print $2 }' wazero/go.mod 2>/dev/null) || true
[[ $language =~ ^1\.(2[1-9]|[3-9][0-9]) ]] || language=1.20
[[ ! $language =~ ^1\.[0-9]+$ || $language == 1.20 ]] || language+=.0
cat >go.mod <<END
module driver
go $language
require github.com/tetratelabs/wazero v1.0.0
replace github.com/tetratelabs/wazero => ./wazero
END
CGO_ENABLED=0 GOOS=linux GOARCH=${go_name[$3]} GOWORK=off \
	"$1" build -mod=mod -trimpath -buildvcs=false -ldflags=-w -o driver . 2>errors || {
	echo "wastgate: cannot build the driver with the wazero in $2:" "$(grep -v downloading errors | head -n 5)" >&2
	exit 2
}
[[ ! ${5-} ]] || GOWORK=off "$1" vet .
rm wazero errors
