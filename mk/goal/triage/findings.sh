# shellcheck shell=bash disable=SC2154,SC2120
# From failure-list's records to findings, for explain, triage and hunt. All run in OUT/work.
# shellcheck source=/dev/null
. lanes/cases.sh

# A case is named for its lane's key. One that met a time limit is good for one run.
forget_stale_cases() {
	local folder lane
	mkdir -p cases
	for lane in "${lanes[@]}"; do
		for folder in "cases/$lane".*; do
			[[ $folder == "cases/$lane.${lane_keys[$lane]}".* && ! -e $folder/transient ]] || printf '%s\0' "$folder"
		done
	done | xargs -0r rm -rf
}

# graded LANE FOLDER...: prints what failure-list reads.
graded() {
	local folder
	for folder in "${@:2}"; do
		printf '%s\t%s\t%s\n' "$1" "${lane_keys[$1]}" "$folder"
	done
}

graded_suite() {
	local lane folders
	mapfile -t folders < <(tr -s ' ' '\n' <script-names | sed '/^control$/d; s|^|scripts/|' | sort)
	for lane in "${lanes[@]}"; do
		graded "$lane" "${folders[@]}"
	done
}

# show_progress TEXT
show_progress() {
	[[ ! ${ON_TERMINAL-} ]] || printf '\r\033[K%s' "$1"
}

# group_failures MODE...: of those in the file `failures`. A hunt adds its own flags to `grouping`.
grouping=(--cases cases)
group_failures() {
	bin/failure-group "${grouping[@]}" "$@" <failures
}

# do_jobs [--pages]: cuts out and reduces, until failure-group asks for no more. No job has quotes.
do_jobs() {
	local count=0
	while group_failures --next "$@" >next-jobs || exit 2; [[ -s next-jobs ]]; do
		show_progress "${progress:+$progress }Reducing: $count done."
		xargs -L 1 -P "$JOBS" bash home/mk/goal/triage/case.sh <next-jobs || exit 2
		count=$((count + $(grep -c ^reduce next-jobs || true)))
	done
	show_progress ''
}

# publish_in FOLDER FLAG...: sets `published_status` to 1 if a hunt is red.
publish_in() {
	published_status=0
	group_failures --publish "$1" --work "$OUT/work" "${@:2}" || published_status=$?
	((published_status < 2)) || exit 2
}

# publish [UNFINISHED-SCRIPT...]: writes OUT/findings and OUT/findings.tsv, and prints a summary.
publish() {
	cat suite last-suite >graded-scripts 2>/dev/null || true
	rm -f made/findings && : >made/findings.tsv
	publish_in .. --ledger findings-ledger --shown-as "$OUT" --graded graded-scripts --start "$START" --places places "$@"
}
