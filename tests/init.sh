# shellcheck shell=bash disable=SC2016
# The workflow that `init` writes, and the action that it calls.

workflow=.github/workflows/wastgate.yml

# The lines from the one that calls the action, without their indent.
call_of_action() {
	sed -n '/actions\/gate@/,$s/^ *//p' $workflow
}

test_init_asks_the_action_for_what_the_lanes_need() {
	mkdir bin && printf '#!/bin/sh\necho wasm-tools 1.200.3 "(abc 2026-01-02)"\n' >bin/tools && chmod +x bin/tools
	exits 0 wastgate init SUT='wasm2c shipping' shipping.sut=synth-image 'shipping.flags=--a b' TARGET='aarch64 thumb2' \
		SYNTH_VERSION=0.89.0 "WASM_TOOLS=$PWD/bin/tools" WASTGATE_REPOSITORY=me/wastgate WASTGATE_REF=v1
	holds wastgate.mk 'shipping.flags = --a b'
	equal "$(call_of_action)" "$(printf '%s\n' '- uses: me/wastgate/.github/actions/gate@v1' with: 'bare-metal: true' \
		'releases: synth' 'crates: wasm-tools@1.200.3' 'settings: |' WASM_TOOLS=wasm-tools)"
	lacks $workflow vars.

	# Without the workflow, `init` writes one for the wastgate.mk that is there.
	rm $workflow
	printf '%s\n' 'SUT = synth' 'SYNTH = target/synth' 'TARGET = x86_64 aarch64' >wastgate.mk
	exits 0 wastgate init WASTGATE_REPOSITORY=me/wastgate WASTGATE_REF=v1
	equal "$(call_of_action)" '- uses: me/wastgate/.github/actions/gate@v1'
	holds stderr 'add a step that builds your compiler'
}

test_init_keeps_the_build_command_as_text() {
	local build='cd "a: b" && make # $x ${{ secrets.KEY }}'
	exits 0 wastgate init SUT=wasm2c "BUILD=$build"
	equal "$(sed -n 's/^ *run: //p' $workflow | jq -r .)" "${build/'${{'/"\${{ '\${{' }}"}"
	equal "$(make -sf wastgate.mk --eval 'export BUILD' --eval 'show: ; @printenv BUILD' show)" "$build"

	rm -r .github
	exits 2 wastgate init WASTGATE_REPOSITORY=https://github.com/me/wastgate
	holds stderr 'WASTGATE_REPOSITORY is owner/name'
	[[ ! -e $workflow ]]
}

test_the_action_installs_crates_and_releases() {
	mkdir bin && printf '#!/bin/sh\necho "${0##*/} $*" >>calls\n' | tee bin/cargo >bin/wastgate && chmod +x bin/*
	PATH=$PWD/bin:$PATH HOME=/h GITHUB_PATH=path CRATES='a@1 b@2' RELEASES='synth wazero' SETTINGS=$'A=1 2\n\nB=\n' \
		bash "$ROOT/.github/actions/gate/install-tools.sh"
	equal "$(cat calls path)" "$(printf '%s\n' 'cargo install --locked --root /h/.cache/wastgate/crates a@1 b@2' \
		'wastgate '{synth,wazero}' A=1 2 B=' /h/.cache/wastgate/crates/bin)"
}

test_init_writes_a_nightly_hunt_when_given_its_length() {
	exits 0 wastgate init SUT=wasm2c
	equal "$(ls .github/workflows)" wastgate.yml
	rm wastgate.mk
	exits 0 wastgate init SUT=wasm2c HUNT_SECONDS=600
	holds wastgate.mk 'HUNT_SECONDS = 600'
	holds .github/workflows/wastgate-hunt.yml 'goal: hunt'
	holds .github/workflows/wastgate-hunt.yml 'schedule:'
	lacks $workflow hunt
}

test_init_in_a_subfolder_writes_its_workflow_where_github_reads_it() {
	git init -q . && mkdir -p 'my cc/back' && cd 'my cc/back' || return
	exits 0 wastgate init SUT=wasm2c BUILD=make
	equal "$(grep -c '^ *working-directory: "my cc/back"$' ../../.github/workflows/wastgate-my-cc-back.yml)" 2
	[[ -e wastgate.mk && ! -e .github ]]

	write_sums a.wast && sed -i '4s/5))/6))/' a.wast
	GITHUB_ACTIONS=true GITHUB_WORKSPACE=${PWD%/*/*} grade 1 check a.wast
	holds stdout '::error file=my cc/back/a.wast,line=4'
}

test_init_sets_up_the_oracle_the_assembler_and_the_language_that_lanes_need() {
	local settings written inputs
	while IFS='|' read -r settings written inputs; do
		rm -rf wastgate.mk .github
		# shellcheck disable=SC2086
		exits 0 wastgate init $settings
		equal "$(sed '1,/for WebAssembly 3.0/d' wastgate.mk | xargs)" "${written/HOST/$(uname -m)}"
		equal "$(call_of_action | grep -E '^(releases|deps)' | xargs)" "$inputs"
	done <<-'END'
		SUT=wasm2c||
		SUT=wasmtime WASMTIME_VERSION=31.0.0|ORACLE = wabt v8 NODEJS_VERSION = 26.10.0 WASM_TOOLS_VERSION = 1.263.0|releases: wasmtime nodejs wasm-tools
		SUT=v8 TARGET=x86_64 NODE=out/node WASM_TOOLS=tools/wasm-tools|ORACLE = wabt wasmtime WASMTIME_VERSION = 51.0.0|releases: wasmtime
		SUT=jsc ORACLE=wabt|TARGET = HOST WASM_TOOLS_VERSION = 1.263.0|releases: wasm-tools deps: deps-jsc
		SUT=wazero WAZERO=.|WASM_TOOLS_VERSION = 1.263.0|releases: wasm-tools
	END
	holds $workflow actions/setup-go
}
