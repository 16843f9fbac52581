#!/bin/bash
# usage: trial.sh oracle/trial
# Has the oracle run trial.wast, and leaves its verdicts in results/rows-KEY.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings trial
mkdir -p "$folder" && cat home/mk/stage/trial.wast >"$folder/script.wast"
# shellcheck source=/dev/null
(. home/mk/stage/split.sh "$folder")
enter_stage "$folder/results"

# An oracle that goes astray may never end. That is a result, and is kept like any other.
WASTGATE_TRANSIENT=hung oracle_exec --timeout 2 <$modules/plan | $bin/result-canon >results
$bin/diff-verdict $modules/directives results >"rows-$key" || (($? == 1))
leave_stage
