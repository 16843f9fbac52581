# shellcheck shell=bash disable=SC2154,SC2034,SC2086,SC2030
# For job.sh: grades a job's small scripts as one, in the folder `company`. Only what passes or is
# declined there is believed. Any other script is then graded alone, as if there had been no company.
# shellcheck source=mk/stage/unstamped.sh
. home/mk/stage/unstamped.sh
readonly LEAST_MEMBERS=4 REPEATS_OF_HARM=6

# run_company FOLDER LEAST SCRIPT-FOLDER...: does nothing if too few of them can join.
run_company() {
	empty_stage_folders "$1"
	bin/script-company --in "$1" --join "${@:2}" || { (($? == 1)) && return; }
	screening_timeout=${TIMEOUT}e-1 run_stages "$1" "$job_lane" "${stages[@]%% *}"
}

company_has_run() {
	[[ -e $company/modules/members ]]
}

# enter_results SCRIPT-FOLDER: as the stage `grade` does, which here rests on no stamp of a later stage than `split`.
enter_results() {
	local row stage stamps=()
	for row in "${stages[@]}"; do
		# shellcheck disable=SC2206
		stage=(${row//%/"${1#*/}"})
		((${#stamps[@]})) || stamps=("${stage[2]}")
		stamps+=("${stage[@]:3}")
	done
	# shellcheck source=mk/stage/stage.sh
	. home/mk/stage/stage.sh "$1" "$job_lane" "${stage[1]}" "${stamps[@]}"
}

take_settled_verdicts() (
	work=$PWD
	mapfile all_rows <"$company/$job_lane.results/rows"
	bin/script-company --in "$company" --lane "$job_lane" >"$company/settled"
	while read -r member first count; do
		cd "$work" && enter_results "$member"
		enter_stage "$member/$job_lane.results"
		rows=("${all_rows[@]:first:count}") && printf %s "${rows[@]}" >rows
		: >.in-company
		# shellcheck source=mk/stage/verdicts.sh
		. $top/home/mk/stage/verdicts.sh
	done <"$company/settled"
)

# fails_among VICTIM SCRIPT-FOLDER...: sets `has_failed`.
fails_among() {
	run_company "$company.again" 1 "${@:2}"
	bin/script-company --in "$company.again" --lane "$job_lane" --victim "$1" && has_failed=yes || has_failed=''
}

# Sets `culprit` to the script beside which the victim fails every time, or else to the victim.
# Code that fails now and then would do so beside an innocent script too, hence the repeats.
find_culprit() {
	local repeats
	while read -r culprit _ && [[ $culprit != "$1" ]]; do
		for ((repeats = 0; repeats < REPEATS_OF_HARM; repeats++)); do
			fails_among "$1" "$culprit" "$1"
			[[ $has_failed ]] || break
			fails_among "$1" "$1"
			[[ ! $has_failed ]] || break
		done </dev/null
		((repeats < REPEATS_OF_HARM)) || break
	done <"$company/modules/members"
	rm -rf "$company.again"
}

# explain_failure_in_company SCRIPT-FOLDER: for one that has now been graded alone.
explain_failure_in_company() {
	bin/script-company --in "$company" --lane "$job_lane" --victim "$1" || { (($? == 1)) && return; }
	find_culprit "$1"
	bin/script-company --in "$company" --lane "$job_lane" --victim "$1" --culprit "$culprit" >"$company/amended"
	(
		enter_results "$culprit"
		cd "$culprit/$job_lane.results"
		rm -f .done-* .made-from && mv "$top/$company/amended" rows
		[[ $culprit != "$1" ]] || : >.transient
		inputs=''
		# shellcheck source=mk/stage/verdicts.sh
		. $top/home/mk/stage/verdicts.sh
	)
}
