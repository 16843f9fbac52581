# shellcheck shell=bash disable=SC2034
# For `init`. mk/goal/init/lanes.sh says what each of these means.
oracle=wasmtime needs_wasm_tools=yes runs_on_host=yes release=26.10.0 own_build=NODE
