#!/bin/bash
# Records the modules that RUN has Node run, or one WASI command, as scripts in INTO.
set -euo pipefail
recorder=$WASTGATE_HOME/tools/recorder

refuse() {
	echo "wastgate: $1" >&2
	exit 2
}

# Sets `command` and `name`, and gives it STDIN. The words of ARGS may be quoted as for a shell.
prepare_wasi_command() {
	local module=$WASTGATE_PATH_0 copy='' flags=(--no-warnings) words=()
	[[ -f $module && -r $module ]] || refuse "$module is no file that can be read"
	[[ -r ${STDIN:=/dev/null} && ! -d $STDIN ]] || refuse "STDIN=$STDIN is no file that can be read"
	if [[ ${DIR-} ]]; then
		[[ -d $DIR ]] || refuse "DIR=$DIR is not a folder"
		copy=$scratch/files
		cp -RL --preserve=timestamps -- "$DIR/." "$copy" || refuse "DIR=$DIR could not be copied"
	fi
	xargs -r printf '%s\0' <<<"${ARGS-}" >"$scratch/words" 2>/dev/null || refuse "ARGS has a quotation mark that is never closed"
	mapfile -td '' words <"$scratch/words"
	[[ $("$node" --version) != v18.* ]] || flags+=(--experimental-wasi-unstable-preview1)
	command=("$node" "${flags[@]}" "$recorder/wasi.cjs" "$module" "$copy" "${words[@]}")
	name=$(basename -- "$module" .wasm)
	exec <"$STDIN"
}

[[ ${INTO-} ]] || refuse "name the folder for the recording, as in INTO=tests/recorded"
((${RUN:+1} + ${WASTGATE_PATHS-0} == 1)) ||
	refuse "name one thing to record: a command, as in RUN='npm test', or a WASI command, as in app.wasm"
[[ ! ${RUN-} || ! ${ARGS-}${STDIN-}${DIR-} ]] || refuse "ARGS, STDIN and DIR are for a WASI command; with RUN, put them in the command"
node=$(type -P node) || refuse "recording needs Node, and there is no 'node' on PATH"
[[ ${WASTGATE_BIN-} ]] || bash "$WASTGATE_HOME/mk/front/front.sh" tools

scratch=$(realpath -- "$(mktemp -d)")
trap 'chmod -R u+rwX "$scratch" && rm -rf "$scratch"' EXIT
mkdir "$scratch/spool"
bin=$(realpath -- "${WASTGATE_BIN:-$OUT/bin}")
name='' command=(bash -c -- "${RUN-}")
[[ ${RUN-} ]] || prepare_wasi_command

# The command gets the user's environment, without what Make and wastgate have added.
read -ra added <<<"$WASTGATE_TYPED $WASTGATE_SET ${WASTGATE_DEFAULTS/SHELL/} ${!WASTGATE_*} MAKEFLAGS MFLAGS MAKELEVEL"
env "${added[@]/#/--unset=}" "$node" "$recorder/record.cjs" "$scratch/spool" "$bin" "$name" "$INTO" "${command[@]}"
