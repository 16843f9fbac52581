# shellcheck shell=bash
# usage: . is-for-node.sh PROGRAM
# Prints `yes` if Emscripten built it as one file for Node.
if [[ $(head -n 1 "$1") == '#!'*node && ! -e $1.wasm ]] && grep -qF '["instantiateWasm"]' "$1"; then echo yes; fi
