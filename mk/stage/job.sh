# shellcheck shell=bash
# usage: . job.sh LANE SCRIPT...
# A job of Make's: takes each script in turn through those of the lane's stages that have no stamp.
# With an empty LANE, that is the stage which all lanes share. Each stage has a subshell, so nothing
# passes from one script to the next.
# shellcheck source=mk/stage/keep-loaded.sh
. home/mk/stage/keep-loaded.sh
mapfile -t stages <"lanes/${1:+$1.}stages"
in_hand=''
trap '(($? == 0)) || echo "a stage failed: ${in_hand%/*}" >&2; unload' EXIT
[[ ! $1 || $# -le 2 ]] || keep_loaded "$1"

for script in "${@:2}"; do
	for row in "${stages[@]}"; do
		# shellcheck disable=SC2206
		stage=(${row//%/"$script"}) in_hand=${stage[1]}
		# shellcheck source=/dev/null
		[[ -e $in_hand ]] || (. "home/mk/stage/${stage[0]}.sh" "scripts/$script" "$1" "${stage[@]:1}")
	done
done
