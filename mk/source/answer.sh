#!/bin/bash
# usage: answer.sh FOLDER [FLAG...] [--compilers-first]
# Splits FOLDER/script.wast, and prints the oracles' canonical results for it. Run it from OUT/work.
# The script is for the lane WASTGATE_LANE if that is set, and else for all.
# shellcheck disable=SC2154
set -euo pipefail
# shellcheck source=/dev/null
(. home/mk/stage/split.sh "$1")
# shellcheck source=/dev/null
. lanes/answer.sh
[[ ! ${WASTGATE_LANE-} ]] || graded=${engine_of[$WASTGATE_LANE]}
cd "$1/modules"
[[ ! -s error ]] || { echo "wastgate: $1/script.wast$(<error)" >&2 && exit 2; }
top=../../..
order=()
[[ ${!#} != --compilers-first ]] || { order=("${!#}") && set -- "${@:1:$#-1}"; }
$top/bin/oracle-ask --oracles $top/lanes/oracles --graded "$graded" --modules ../modules "${order[@]}" -- "${@:2}" <plan |
	$top/bin/result-canon
