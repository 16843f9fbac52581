# shellcheck shell=bash disable=SC2016
# Two real sshd servers on loopback, each with its own keys and home.

# start_host NAME [SSHD OPTION...]
start_host() {
	local port
	mkdir -p "$1/home" /run/sshd 2>/dev/null || true
	ssh-keygen -qt ed25519 -N '' -f "$1/host-key" && ssh-keygen -qt ed25519 -N '' -f "$1/key"
	for port in $(shuf -i 20000-30000 -n 20); do
		/usr/sbin/sshd -f /dev/null -h "$PWD/$1/host-key" -o "ListenAddress 127.0.0.1:$port" -o "PidFile $PWD/$1/pid" \
			-o "AuthorizedKeysFile $PWD/$1/key.pub" -o 'StrictModes no' -o "SetEnv HOME=$PWD/$1/home HOST_NAME=$1 ${2-}" -E "$PWD/$1/log"
		for _ in {1..50}; do [[ -s $1/pid ]] && break 2 || sleep 0.1; done
	done
	echo "[127.0.0.1]:$port $(<"$1/host-key.pub")" >>known-hosts
	echo "2/ssh -F /dev/null -i $1/key -o UserKnownHostsFile=known-hosts -o BatchMode=yes -p $port 127.0.0.1" >>hosts
}

descendants() {
	local child
	for child in $(pgrep -P "$1"); do descendants "$child"; done
	echo "$1"
}

stop_host() {
	# shellcheck disable=SC2046
	[[ ! -s $1/pid ]] || kill -KILL $(descendants "$(<"$1/pid")") 2>/dev/null || true
	rm -f "$1/pid"
}

test_a_host_that_dies_changes_no_verdict() {
	trap 'stop_host one; stop_host two' EXIT
	start_host one && start_host two
	mkdir suite && cp -R "$ROOT"/tests/cases/{right,wrong} suite
	wrap_wasm2c '[[ $PWD == */control/* || $PWD != *.code ]] || echo "${HOST_NAME-here}" >>'"$PWD/workers"
	export SUT_DEPS=$PWD/compiler
	grade 1 check suite WASM2C=./compiler
	mv out/verdicts.tsv local && rm -r out workers

	(until (($(grep -cs two workers) >= 3)) 2>/dev/null; do sleep 0.05; done && stop_host two) &
	grade 1 check suite WASM2C=./compiler HOSTS=hosts
	wait $!
	diff out/verdicts.tsv local
	equal "$(sort -u workers | xargs)" 'one two'
	equal "$(find one/home/.cache/wastgate -mindepth 1)" ''

	rm workers
	grade 1 check suite WASM2C=./compiler HOSTS=hosts
	[[ ! -e workers ]]
	echo >>suite/right/start-trap.wast
	grade 1 check suite WASM2C=./compiler HOSTS=hosts
	holds stderr 'going on without the host'
	equal "$(sort -u workers)" one
}

test_a_hosts_own_environment_does_not_reach_the_compiler() {
	trap 'stop_host one' EXIT
	start_host one QEMU_PAGESIZE=4096
	write_sums a.wast
	wrap_wasm2c '[[ $PWD != *.code ]] || echo "${HOST_NAME-here} ${QEMU_PAGESIZE-unset}" >>'"$PWD/seen"
	grade 0 check a.wast WASM2C=./compiler HOSTS=hosts
	equal "$(sort -u seen)" 'one unset'
}

test_a_host_with_another_toolchain_is_refused_by_name() {
	trap 'stop_host one; stop_host two' EXIT
	mkdir odd && printf '#!/bin/sh\nexec %s "$@"\n' "$(type -P wasm2c)" >odd/wasm2c && chmod +x odd/wasm2c
	start_host one && start_host two "PATH=$PWD/odd:/usr/bin:/bin"
	write_sums a.wast
	grade 2 check a.wast HOSTS=hosts
	grep -qE "the host '.*two/key.*' is refused, since its toolchain differs: wasm2c" stderr
	stop_host one && stop_host two
	grade 2 check a.wast HOSTS=hosts
	holds stderr 'no host of hosts can be reached'
}

test_a_hunt_finds_the_same_on_hosts() {
	trap 'stop_host one' EXIT
	start_host one
	wrap_wasm2c "$BREAK_ADD"'; [[ $PWD != */scripts/hunt-*.code ]] || echo "${HOST_NAME-here}" >>'"$PWD/workers"
	local hunt=(hunt SUT=wasm2c TARGET=x86_64 WASM2C=./compiler "SUT_DEPS=$PWD/compiler" SEED=1 PROGRAMS=20 REDUCE_TRIALS=200)
	exits 1 wastgate "${hunt[@]}" HOSTS=hosts
	equal "$(sort -u workers)" one
	holds out/findings.tsv i32.add
	exits 1 wastgate "${hunt[@]}" OUT=local
	diff out/findings.tsv local/findings.tsv
}

test_scripts_that_misbehave_change_no_other_verdict_on_a_host() {
	trap 'stop_host one' EXIT
	# shellcheck source=tests/support/company.sh
	. "$ROOT/tests/support/company.sh"
	start_host one
	write_mixed_company
	grade 1 check suite -j1
	mv out/verdicts.tsv local && rm -r out/work/scripts
	grade 1 check suite HOSTS=hosts
	lacks stderr host
	diff out/verdicts.tsv local
}
