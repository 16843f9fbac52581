# shellcheck shell=bash disable=SC2034
# For `init`. mk/goal/init/lanes.sh says what each of these means.
needs_wasm_tools=yes release=v1.12.0 own_build=WAZERO
step='{uses: actions/setup-go@v6, with: {go-version: stable, cache: false}}'
