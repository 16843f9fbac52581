#!/bin/bash
# Turns the failures of the graded suite into findings.
# shellcheck disable=SC2154
set -euo pipefail
# shellcheck source=mk/goal/triage/findings.sh
. home/mk/goal/triage/findings.sh
# shellcheck source=mk/front/watch.sh
. home/mk/front/watch.sh

forget_stale_cases
rm -f finding-places
graded_suite | bin/failure-list >failures
do_jobs --pages
tools_are_unchanged
publish

# The reports take up the findings, unless the verdicts have changed since they were made.
if [[ -e ../report.txt ]] && { cat header && xargs cat <verdict-files; } 2>/dev/null | cmp -s - <(grep -av '^needs' reports/shard.tsv); then
	head -n 1 reports/shard.tsv | cat - places >finding-places
	bash home/mk/report/report.sh again
fi
read -r failures _ findings _ < <(group_failures --count)
echo "Failures: $failures. Findings: $findings, in $OUT/findings.tsv."
