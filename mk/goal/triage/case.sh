#!/bin/bash
# usage: case.sh probe FAILURES LANE
#        case.sh reduce RESULT LANE FOLDER NUMBER [FLAG...]
#        case.sh try_suspects RESULT LANE EARLIER-RESULT FLAG...
#        case.sh describe RESULT LANE
#        case.sh compare RESULT/FILE WORK LANE
# The jobs that failure-group asks for, on directive NUMBER of the graded script in FOLDER, or on what a
# reduction has left in the folder RESULT. The flags are for wast-reduce. Many may run at once.
# shellcheck disable=SC2154
set -euo pipefail
# shellcheck source=mk/goal/triage/findings.sh
. home/mk/goal/triage/findings.sh
# shellcheck source=mk/stage/keep-loaded.sh
. home/mk/stage/keep-loaded.sh
trap unload EXIT
readonly NO_BUG=1 EXPLAINED=3

# start_trials FOLDER LANE: sets `in_lane` to the end of a command line, for a filter that tries scripts there.
start_trials() {
	result=$1 lane=$2
	export WASTGATE_LANE=$lane
	rm -rf "$result" && mkdir "$result"
	in_lane=(--trial "$result/script.wast" --engine "${engines[$lane]}" --switches "${cures_to_try[$lane]}"
		-- bash home/mk/goal/triage/try.sh "$result" "$lane")
	keep_loaded "$lane"
}

job_probe() {
	start_trials "$1.trials" "$2"
	bin/failure-probe --cases cases "${in_lane[@]}" <"$1"
	rm -r "$1" "$result"
}

# run_reducer TRIALS FOLDER [FLAG...]: sets `status` to wast-reduce's.
run_reducer() {
	status=0
	bin/wast-reduce --trials "$1" --modules "$2/modules" "${@:3}" --final-cure "$result/reduced.cure" \
		--wasm2wat "$wasm2wat" --wasm-tools "$wasm_tools" "${in_lane[@]}" >"$result/output" || status=$?
	((status == 0 || status == NO_BUG || status == EXPLAINED)) || exit 2
}

finish_result() {
	((status != EXPLAINED)) || mv "$result/output" "$result/cause"
	rm -rf "${result:?}/$lane".*/
	: >"$result/done"
}

# Once RESULT/script.wast is graded: notes how its last directive fails, and sets `status`.
note_failure() {
	graded "$lane" "$result" | bin/failure-list --number "$(wc -l <"$result/$lane.results/rows")" >"$result/reduced.failure"
	[[ $(bin/record-field failure "$result/reduced.failure" blame) == miscompile ]] && status=0 || status=$NO_BUG
}

shrink() {
	run_reducer "$REDUCE_TRIALS" "$folder" --number "$number" "$@"
	((status != 0)) || note_failure
}

# For what the oracle's own results cannot show, such as the depth of the stack or a canonical NaN.
keep_as_it_is() {
	rm -f "$result/reduced.cure"
	bin/wast-excerpt --modules "$folder/modules" --number "$number" "$@" >"$result/script.wast"
	bash home/mk/stage/all.sh "$result" "$lane"
	note_failure
	bin/record-field verdict "$result/$lane.results/rows" reason | sed -n '$s/^/;; /p' | cat - "$result/script.wast" >"$result/output"
}

# A recording is too long to shrink as it is. If it can, this puts in its place a script with only the
# function at fault, and sets `origin` to a sentence about that.
narrow() {
	local into=$result.narrowed found
	[[ $(bin/record-field --number "$number" step "$folder/modules/plan" traits) == *c* ]] || return 0
	if found=$(bash home/mk/goal/triage/narrow.sh "$into" "$lane" "$folder" "$number"); then
		folder=$into number=$found origin=$(<"$into/about")
	else
		(($? == NO_BUG)) || exit 2
		origin="No one function was found to be at fault: $(<"$into/why-not")."
	fi
}

# Leaves reduced.wast with its failure, its cure and its modules; or a cause; or neither.
job_reduce() {
	start_trials "$1" "$2"
	folder=$3 number=$4 origin=''
	narrow
	shrink "${@:5}"
	# Miscompiled code may change state that its source never touches.
	((status != NO_BUG)) || shrink "${@:5}" --all
	((status != NO_BUG)) || keep_as_it_is
	((status != NO_BUG)) || keep_as_it_is --all
	((status != 0)) || ORIGIN=$origin awk '1; NR == 1 && ENVIRON["ORIGIN"] { print ";; " ENVIRON["ORIGIN"] }' "$result/output" >"$result/reduced.wast"
	rm -rf "$result.narrowed"
	finish_result
}

job_try_suspects() {
	start_trials "$1" "$2"
	run_reducer 0 "$3" --all --cure "$3/reduced.cure" "${@:4}"
	finish_result
}

as_code() {
	echo && sed 's/^ \?/    &/; s/ *$//' && echo
}

# Grades a reduced script once more, and writes RESULT/details: the body of a page for a bug tracker.
job_describe() {
	local result=$1 lane=$2
	cp "$result/reduced.wast" "$result/script.wast"
	WASTGATE_TRIAL_TIMEOUT=$TIMEOUT bash home/mk/stage/all.sh "$result" "$lane"
	{
		echo '## Versions'
		sed 's/^ *//; /^$/d' "lanes/$lane.versions" | as_code
		echo '## Script'
		as_code <"$result/script.wast"
		echo '## What happens'
		bash home/mk/goal/explain/describe.sh "$result" "$lane" "$(wc -l <"$result/$lane.results/rows")" | sed '1{/^$/d}' | as_code
	} >"$result/details.new"
	mv "$result/details.new" "$result/details"
}

# Grades a reduced script in a lane of the folder WORK, and writes the verdict on its last directive.
job_compare() {
	local trial=compared/$$
	mkdir -p "$2/$trial" && cp "${1%/*}/reduced.wast" "$2/$trial/script.wast"
	(cd "$2" && WASTGATE_TRIAL_TIMEOUT=$TIMEOUT bash home/mk/stage/all.sh "$trial" "$3")
	tail -n 1 "$2/$trial/$3.results/rows" >"$1.new"
	mv "$1.new" "$1"
	rm -r "${2:?}/$trial"
}

"job_$1" "${@:2}"
