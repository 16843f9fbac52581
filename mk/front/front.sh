#!/bin/bash
# usage: front.sh GOAL
# Make cannot spell every path, so this step locks OUT and runs Make inside it, among safe names.
set -euo pipefail
goal=$1
[[ $WASTGATE_HOME == /* ]] || WASTGATE_HOME=$(realpath -- "$WASTGATE_HOME")
export WASTGATE_HOME=${WASTGATE_HOME%/.}
for part in goals ending names out make; do
	# shellcheck source=/dev/null
	. "$WASTGATE_HOME/mk/front/$part.sh"
done

# The `wastgate` command reads the status here, since Make turns every failure into 2.
status_fd=${WASTGATE_STATUS_FD-}
unset WASTGATE_STATUS_FD
# shellcheck disable=SC2317
finish() {
	# Make passes on a signal that this shell has had already, and a second one would end it here.
	trap '' TERM HUP INT
	end_descendants
	record_outputs
	[[ ! $status_fd ]] || echo "$1" >&"$status_fd"
}
trap 'finish $?' EXIT

look_up "$goal"
# `init` writes each path down as it was typed.
# shellcheck source=mk/front/tilde.sh
[[ $goal == init ]] || . "$WASTGATE_HOME/mk/front/tilde.sh"
# shellcheck disable=SC2154
if [[ $goal_file == *.sh ]]; then
	[[ ! ${WASTGATE_BIN-} || $goal == clean ]] || check_names "$WASTGATE_BIN" || exit 2
	bash "$WASTGATE_HOME/mk/$goal_file" "$goal"
	exit
fi

[[ ${MAKEFLAGS-} =~ -j([0-9]+) ]] && JOBS=${BASH_REMATCH[1]} || JOBS=$(nproc)
export JOBS START=$PWD WASTGATE_RUN=run$SRANDOM$SRANDOM WASTGATE_PID=$$
# shellcheck source=mk/front/environment.sh
. "$WASTGATE_HOME/mk/front/environment.sh"

enter_out || exit 2
[[ $goal_file != goal/check.mk ]] || clear_reports
# shellcheck disable=SC2154
claim_outputs "${goal_outputs[@]}" || exit 2

if [[ ${WASTGATE_BIN-} ]]; then
	[[ bin -ef $WASTGATE_BIN ]] || ln -sfn -- "$WASTGATE_BIN" bin
else
	[[ bin -ef ../bin ]] || ln -sfn ../bin bin
	inner_make goal/tools.mk || stop_early
fi
[[ $goal != tools ]] || exit 0

(work=$PWD && cd -- "$START" && check_names "$work/bin" >"$work/unclaimed") 2>problems || refuse
read -r WASTGATE_UNCLAIMED <unclaimed || true
export WASTGATE_UNCLAIMED

# A run that was killed could not see whether its tools had stayed the same.
tools_are_unchanged &>/dev/null || true

start=home/mk/${goal_file%.mk}/start.sh
# shellcheck source=/dev/null
[[ ! -e $start ]] || . "$start"

# A goal that ran to its end may leave a status of its own.
echo 0 >status || stop_early
inner_make "$goal_file" "$goal" || stop_early
tools_are_unchanged 2>problems || refuse
exit "$(<status)"
