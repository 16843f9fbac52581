#!/bin/bash
# usage: try.sh FOLDER LANE answer|grade|screen|hurry
# For wast-reduce: prints the oracle's results for FOLDER/script.wast, or its verdicts in the lane.
# To screen is to grade with no second opinion, and to hurry also gives the compiler less time.
# shellcheck disable=SC2034
set -euo pipefail
if [[ $3 == answer ]]; then
	# As an adviser, it says when its stack runs out, which is how a candidate runs out of fuel.
	# shellcheck source=mk/source/answer.sh
	(. home/mk/source/answer.sh "$1" --advise)
else
	# The oracle has run each candidate in a few steps. Only a real board may be slower than this.
	short_wait=$TIMEOUT
	[[ ${RUNNER-} ]] || { export WASTGATE_TRIAL_TIMEOUT=1 && short_wait=0.25; }
	[[ $3 == grade ]] || screening_timeout=$short_wait
	[[ $3 != hurry ]] || hurries_compiler=yes
	# shellcheck source=/dev/null
	(. home/mk/stage/all.sh "$1" "$2")
	cat "$1/$2.results/rows"
fi
! compgen -G "$1/*/.transient" >/dev/null || : >"$1/transient"
