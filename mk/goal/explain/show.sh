#!/bin/bash
# usage: show.sh FOLDER
# Shows the directive at AT_LINE of a graded script, and writes a reproducer.
# shellcheck disable=SC2154
set -euo pipefail
# shellcheck source=mk/goal/triage/findings.sh
. home/mk/goal/triage/findings.sh
folder=$1

if [[ -s $folder/modules/error ]]; then
	echo "$AT_FILE$(<"$folder/modules/error")" >&2
	exit 2
fi

# Prints LINE BADNESS NUMBER LANE for each directive that starts by that line.
candidates() {
	local -A badness=([ran-wrong]=3 [accepted-invalid]=3 [could-not-run]=3 [compiler-crash]=2
		[clean-decline]=1 [not-modelled]=1 [not-applicable]=1)
	local lane line kind number
	for lane in "${lanes[@]}"; do
		number=0
		while read -r line kind; do
			((++number, line > AT_LINE)) || echo "$line ${badness[$kind]-0} $number $lane"
		done < <(bin/record-field verdict "$folder/$lane.results/rows" line kind)
	done
}

show_source() {
	local span
	span=$(bin/record-field --number "$number" directive "$folder/modules/split" span)
	head -c "${span#*-}" "$folder/script.wast" | tail -c "+$((${span%-*} + 1))" | tr -d '\000-\010\013-\037' |
		awk 'NR <= 12 { print "  " substr($0, 1, 400) } NR == 13 { print "  ..." }'
}

show_verdicts() {
	local lane verdict detail
	for lane in "${lanes[@]}"; do
		IFS=$'\t' read -r verdict detail < <(bin/record-field --number "$number" verdict "$folder/$lane.results/rows" verdict detail)
		echo "$lane: $verdict${detail:+: $detail}"
	done
}

print_reproducer() {
	local reduced=''
	forget_stale_cases
	graded "$lane" "$folder" | bin/failure-list --number "$number" >failures
	if [[ -s failures && $has_oracle ]]; then
		reduced=$(group_failures --script)
	fi
	if [[ $reduced ]]; then
		cat "$reduced"
	else
		bin/wast-excerpt --modules "$folder/modules" --number "$number"
	fi
}

# The last directive. Of several on one line, the first that is worst.
read -r line _ number lane < <(candidates | sort -s -k1,1nr -k2,2nr | sed -n 1p) || {
	echo "wastgate: $AT_FILE has no directive at line $AT_LINE" >&2
	exit 2
}
echo "$AT_FILE:$line"
show_source
echo
show_verdicts
rm -rf explain && mkdir explain
bash home/mk/goal/explain/describe.sh "$folder" "$lane" "$number" explain

print_reproducer >explain/repro.wast
mv explain/repro.wast ../repro.wast
printf '\nReproducer, of %s lines: %s\n' "$(wc -l <../repro.wast)" "$OUT/repro.wast"
