# shellcheck shell=bash
# Three quarters of a link is the start-up of lld, and half of what a small module costs an assembler or
# a compiler. So a shell that is to take scripts through a lane keeps such programs loaded. A filter that
# runs one then gets a fork of it.

# keep_loaded LANE: from OUT/work, until `unload`. WASTGATE_LOADED gets a line "PROCESS PROGRAM" for each.
# One that fork-server.so cannot enter, such as a static one, prints its version and is left out.
keep_loaded() {
	local quoted program answers greeting
	quoted=$(<"lanes/${1:+$1.}loaded")
	local -a programs="($quoted)"
	export WASTGATE_LOADED=''
	for program in "${programs[@]}"; do
		exec {answers}< <(LD_PRELOAD="bin/fork-server.so ${LD_PRELOAD-}" exec "$program" --version 2>/dev/null </dev/null)
		if read -r greeting <&"$answers" && [[ $greeting == ready ]]; then
			servers+=($!) WASTGATE_LOADED+="$! $program"$'\n'
		fi
	done
}

# They would end with this shell anyway, but only a wait adds their processor time to its own.
servers=()
unload() {
	((${#servers[@]})) || return 0
	kill "${servers[@]}" || true
	wait "${servers[@]}" || true
} 2>/dev/null
