# shellcheck shell=bash disable=SC2034
# What the stages' scripts share. Each is run from OUT/work, as
#
#   NAME.sh FOLDER LANE [STAMP EARLIER-STAMP...]
#
# where FOLDER is any GROUP/NAME that holds a script.wast. Make gives the stamps. Without them a
# stage always does its work, and leaves nothing that a later run would take for done.
set -euo pipefail
shopt -s extglob
folder=$1 lane=${2-} stamp=${3-} earlier_stamps=("${@:4}")
top=../../.. bin=../../../bin modules=../modules

# read_settings NAME: the variables and functions that NAME.mk has written.
read_settings() {
	# shellcheck source=/dev/null
	. "lanes/${lane:+$lane.}$1.sh"
	# Generated programs and a reducer's candidates are small, so the default would be a long wait for a hang.
	[[ ! ${WASTGATE_TRIAL_TIMEOUT-} || ${COMPILE_TIMEOUT_IS_NAMED-} ]] || COMPILE_TIMEOUT=10
	[[ ! ${hurries_compiler-} ]] || COMPILE_TIMEOUT=${COMPILE_TIMEOUT}e-1
}

# A time-out or a kill may be the machine's doing. What rests on one is good for this run alone.
inputs_are_cacheable() {
	local earlier
	for earlier in "${earlier_stamps[@]}"; do
		[[ -e $earlier ]] || return
	done
}

# The marks go first, so that a run killed here leaves nothing that looks whole.
empty_folder() {
	shopt -s nullglob dotglob
	local marks=(.@(made-from|done-*)) all=(*)
	shopt -u nullglob dotglob
	((${#all[@]} == 0)) || find "${marks[@]}" . ! -name . -delete
}

# made_from FOLDER...: sets `made` to what those stages' work was made from. A kill may leave that empty.
made_from() {
	local earlier
	made=''
	for earlier; do
		[[ ! -e $earlier/.made-from ]] || made+=-$(<"$earlier/.made-from")
	done
}

# enter_stage FOLDER [INPUTS]: goes to an empty folder. If the work that is there was made from the
# same inputs, it is kept instead, and the script ends.
enter_stage() {
	inputs=${2-}
	local is_cacheable=yes
	inputs_are_cacheable || is_cacheable=''
	made_from "$1"
	if [[ $stamp && $is_cacheable && $inputs && $made == "-$inputs" ]]; then
		cd "$1" && leave_stage
		exit
	fi

	[[ -d $1 ]] || mkdir -p "$1"
	cd "$1"
	empty_folder
	export WASTGATE_TRANSIENT=$PWD/.transient WASTGATE_LOADED
	[[ $is_cacheable ]] || : >.transient
}

leave_stage() {
	if [[ $stamp && ! -e .transient ]]; then
		[[ ! $inputs ]] || echo "$inputs" >.made-from
		: >"${stamp##*/}"
	fi
}

# The same, where later stages keep their work if this one gives what it gave before.
leave_stage_by_output() {
	[[ ! $stamp ]] || inputs=$(exec $bin/take-digest --memo $top/digests .)
	leave_stage
}

# hide_settings NAME...: keeps them from the programs that an adapter runs, since no key holds them.
hide_settings() {
	export -n "${@?}" "${!WASTGATE_@}" "${!VARIANT_@}"
}

# cc1_flags CLANG FLAG...: prints what the driver would pass on. Most of clang's time is start-up, and
# one `clang -cc1` for many files gives the same objects as a driver for each.
cc1_flags() {
	"$1" -### "${@:2}" -c -x c /dev/null 2>&1 |
		sed -n 's/"-disable-free"//; s/"-main-file-name" "null"//; s/.*"-cc1"\(.*\)"-o".*/\1/p'
}
