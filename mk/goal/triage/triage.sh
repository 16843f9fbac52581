#!/bin/bash
# Turns the failures of the graded suite into findings.
# shellcheck disable=SC2154
set -euo pipefail
# shellcheck source=mk/goal/triage/findings.sh
. home/mk/goal/triage/findings.sh
# shellcheck source=mk/front/watch.sh
. home/mk/front/watch.sh

reports_are_current() {
	[[ -e ../report.txt ]] && { cat header && xargs cat <verdict-files; } 2>/dev/null | cmp -s - <(grep -av '^needs' reports/shard.tsv)
}

# The gate knows which failures are just as the baselines list them. The check has said if the run is not valid.
find_listed() {
	local work=$PWD
	(cd -- "$START" && "$work/bin/verdict-gate" --baselines "$BASELINE" --known "$work/known" "$work/reports/shard.tsv") &>/dev/null || true
}

forget_stale_cases
start_sites || exit 2
rm -f finding-places
: >known
is_current=''
if reports_are_current; then is_current=yes && find_listed; fi
graded_suite | bin/failure-list --listed known >failures
group_failures
tools_are_unchanged
publish

# The reports take up the findings, unless the verdicts have changed since they were made.
if [[ $is_current ]]; then
	head -n 1 reports/shard.tsv | cat - places >finding-places
	bash home/mk/report/report.sh again
fi
read -r failures _ findings _ <failure-counts
echo "Failures: $failures. Findings: $findings, in $OUT/findings.tsv."
