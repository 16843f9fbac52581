#!/bin/bash
# usage: narrow.sh INTO LANE FOLDER NUMBER
# For a failure of directive NUMBER of the recording in FOLDER, leaves in INTO a graded script with only
# the function at fault, and a sentence in INTO/about. Prints the number of its directive that is
# miscompiled. The status is 1 if there is none, and INTO/why-not then says why.
set -euo pipefail
into=$1 lane=$2
export WASTGATE_LANE=$lane
rm -rf "$into" && mkdir -p "$into"

bin/recording-narrow --script "$3/script.wast" --modules "$3/modules" --number "$4" --trial "$into/script.wast" \
	--about "$into/about" --command "bash home/mk/goal/triage/narrow-trial.sh ${into@Q} ${lane@Q}" \
	>"$into/calls" 2>"$into/why-not" || {
	(($? != 1)) || exit 1
	cat "$into/why-not" >&2
	exit 2
}

echo 'the function at fault does not fail alone' >"$into/why-not"
mv "$into/calls" "$into/script.wast"
bash home/mk/source/expect.sh "$into" --or-bare >"$into/calls" || exit 1
mv "$into/calls" "$into/script.wast"
bash home/mk/stage/all.sh "$into" "$lane"
bin/record-field verdict "$into/$lane.results/rows" blame | awk '$0 == "miscompile" && !found { print found = NR } END { exit !found }'
rm "$into/why-not"
