# shellcheck shell=bash disable=SC2034
# For `init`. mk/goal/init/lanes.sh says what each of these means.
oracle=v8 needs_wasm_tools=yes own_build=WASM_OPT
