#!/bin/bash
# usage: features.sh lanes/LANE LANE
# Has an oracle run features.wast, and leaves its verdicts in features/verdicts.
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
mkdir -p "$folder" && cp home/mk/stage/features.wast "$folder/script.wast"
# shellcheck source=/dev/null
(. home/mk/stage/split.sh "$folder")
enter_stage "$folder/features"

# An oracle that goes astray may never end. That is a result, and is kept like any other.
WASTGATE_TRANSIENT=$PWD/hung bash $top/home/mk/stage/oracle-run.sh "$lane" --modules $modules --timeout 2 <$modules/plan |
	$bin/result-canon --kindless >results
$bin/diff-verdict $modules/directives results >verdicts || (($? == 1))
leave_stage
