#!/bin/bash
# usage: case.sh cut NAME.shape FOLDER NUMBER [--all]
#        case.sh reduce RESULT LANE FOLDER NUMBER [SUSPECT...]
#        case.sh try_suspects RESULT LANE SCRIPT SUSPECT...
#        case.sh describe RESULT LANE
# The jobs that failure-group asks for, each on directive NUMBER of the graded script in FOLDER, or in
# the folder RESULT. Many may run at once.
# shellcheck disable=SC2154
set -euo pipefail
# shellcheck source=mk/goal/triage/findings.sh
. home/mk/goal/triage/findings.sh
# shellcheck source=mk/stage/keep-loaded.sh
. home/mk/stage/keep-loaded.sh
trap unload EXIT
readonly NO_BUG=1 EXPLAINED=3

# write_shape FILE FOLDER [FLAG...]
write_shape() {
	bin/wast-reduce --shape --modules "$2/modules" "${@:3}" >"$1.new"
	mv "$1.new" "$1"
}

job_cut() {
	mkdir -p "${1%/*}"
	write_shape "$1" "$2" --number "${@:3}"
}

start_result() {
	result=$1 lane=$2
	export WASTGATE_LANE=$lane
	rm -rf "$result" && mkdir "$result"
}

finish_result() {
	((status != EXPLAINED)) || mv "$result/output" "$result/culprit"
	rm -rf "${result:?}"/*/
	: >"$result/done"
}

# run_reducer TRIALS FOLDER [FLAG...]: sets `status` to wast-reduce's.
run_reducer() {
	status=0
	bin/wast-reduce --trials "$1" --modules "$2/modules" "${@:3}" --trial "$result/script.wast" --suspects "$suspects" \
		--wasm2wat "$wasm2wat" --wasm-tools "$wasm_tools" -- \
		bash home/mk/goal/triage/try.sh "$result" "$lane" >"$result/output" || status=$?
	((status == 0 || status == NO_BUG || status == EXPLAINED)) || exit 2
}

# Once RESULT/script.wast is graded: notes how its last directive fails, and sets `status`.
note_failure() {
	graded "$lane" "$result" | bin/failure-list --number "$(wc -l <"$result/$lane.results/rows")" >"$result/reduced.failure"
	[[ $(bin/record-field failure "$result/reduced.failure" blame) == miscompile ]] && status=0 || status=$NO_BUG
}

# Candidates are graded in company, so the last one has yet to show that it fails alone.
shrink() {
	run_reducer "$REDUCE_TRIALS" "$folder" --number "$number" "$@"
	((status == 0)) || return 0
	cp "$result/output" "$result/script.wast"
	bash home/mk/goal/triage/try.sh "$result" "$lane" grade >/dev/null
	note_failure
}

# For what the oracle's own results cannot show, such as the depth of the stack or a canonical NaN.
keep_as_it_is() {
	bin/wast-excerpt --modules "$folder/modules" --number "$number" "$@" >"$result/script.wast"
	bash home/mk/stage/all.sh "$result" "$lane"
	note_failure
	bin/record-field verdict "$result/$lane.results/rows" reason | sed -n '$s/^/;; /p' | cat - "$result/script.wast" >"$result/output"
}

# Leaves reduced.wast with its shape and its failure, or a culprit, or neither.
job_reduce() {
	start_result "$1" "$2"
	folder=$3 number=$4 suspects=${*:5}
	keep_loaded "$lane"
	shrink
	# Miscompiled code may change state that its source never touches.
	((status != NO_BUG)) || shrink --all
	((status != NO_BUG)) || keep_as_it_is
	((status != NO_BUG)) || keep_as_it_is --all

	if ((status == 0)); then
		mv "$result/output" "$result/reduced.wast"
		write_shape "$result/reduced.shape" "$result" --all
	fi
	finish_result
}

job_try_suspects() {
	start_result "$1" "$2"
	suspects=${*:4}
	cp "$3" "$result/script.wast"
	bash home/mk/stage/split.sh "$result"
	run_reducer 0 "$result" --all
	finish_result
}

as_code() {
	echo && sed 's/^ \?/    &/; s/ *$//' && echo
}

# Grades a reduced script once more, and writes RESULT/details: the body of a page for a bug tracker.
job_describe() {
	local result=$1 lane=$2
	cp "$result/reduced.wast" "$result/script.wast"
	bash home/mk/stage/all.sh "$result" "$lane"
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

"job_$1" "${@:2}"
