#!/bin/bash
# usage: stage.sh FOLDER [FILTERS]
# Lays out in a new folder what an installation has under its prefix.
set -euo pipefail
umask 022
tree=$1/lib/wastgate manual=$1/share/doc/wastgate

mkdir -p "$1/bin" "$tree"/{bin,external} "$manual" "$1/share/man/man1"
cp -R home/{Makefile,mk,tools,corpus} "$tree"
cp home/external/testsuite.lock "$tree/external"
cp "${2:-bin}"/*-* "$tree/bin"
bash home/mk/goal/install/origin.sh >"$tree/origin"
cp -R home/{README.md,CHANGELOG.md,LICENSE,docs} "$manual"
mv "$manual/docs/wastgate.1" "$1/share/man/man1"
ln -s ../lib/wastgate/mk/front/wastgate "$1/bin/wastgate"
grep -rlZ '^#!/bin/bash' "$tree/mk" | xargs -0 chmod +x
chmod -R go+rX,go-w "$1"
