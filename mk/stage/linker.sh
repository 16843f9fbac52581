# shellcheck shell=bash disable=SC2154
# Four fifths of a link is the start-up of lld. So a shell that is to link many times keeps it loaded,
# and each link is a fork of it, which gives the same bytes as a new process.

# keep_linker LANE: from OUT/work, until drop_linker. An lld that cannot be kept, such as a static one,
# is started for each link.
keep_linker() {
	local greeting
	grep -q '^link ' "lanes/$1.stages" || return 0
	# It first waits for us, since bash forgets the pipes of a coprocess that has ended.
	coproc {
		# shellcheck source=/dev/null
		read -r && . "lanes/$1.link.sh" && [[ ! $lld_is_script ]] &&
			LD_PRELOAD="bin/fork-server.so ${LD_PRELOAD-}" exec "$lld" --version 2>/dev/null
	}
	linker_process=$COPROC_PID
	exec {linker_requests}>&"${COPROC[1]}" {linker_answers}<&"${COPROC[0]}"
	echo >&"$linker_requests"
	if ! read -r greeting <&"$linker_answers" || [[ $greeting != ready ]]; then
		linker_process=''
	fi
}

# The wait adds its processor time to ours.
drop_linker() {
	[[ ${linker_process-} ]] || return 0
	kill "$linker_process" && wait "$linker_process" || true
} 2>/dev/null

# run_linker ARGUMENT...: its messages go to the file `errors`.
run_linker() {
	local status
	if [[ ${linker_process-} ]]; then
		printf '%s\0' "$PWD" errors "$lld" "$@" '' >&"$linker_requests"
		read -r status <&"$linker_answers" || status=126
		return "$status"
	fi
	"$lld" "$@" &>errors
}
