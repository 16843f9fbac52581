#!/bin/bash
# usage: try.sh FOLDER LANE answer|screen|grade
# For wast-reduce: prints the oracle's results for FOLDER/script.wast, or its verdicts in the lane.
set -euo pipefail
if [[ $3 == answer ]]; then
	# As an adviser, it says when its stack runs out, which is how a candidate runs out of fuel.
	# shellcheck source=mk/source/answer.sh
	(. home/mk/source/answer.sh "$1" --advise)
else
	# The oracle has run each candidate in a few steps. Only a real board may be slower than this.
	# shellcheck disable=SC2034
	[[ $3 == grade ]] && seconds=1 || seconds=0.25 lacks_second_opinion=yes
	[[ ${RUNNER-} ]] || export WASTGATE_TRIAL_TIMEOUT=$seconds
	# shellcheck source=/dev/null
	(. home/mk/stage/all.sh "$1" "$2")
	cat "$1/$2.results/rows"
fi
! compgen -G "$1/*/.transient" >/dev/null || : >"$1/transient"
