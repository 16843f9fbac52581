# shellcheck shell=bash disable=SC2154,SC2120
# From failure-list's records to findings, for explain, triage and hunt. All run in OUT/work.
# shellcheck source=/dev/null
. lanes/cases.sh
# shellcheck source=mk/goal/triage/sites.sh
. home/mk/goal/triage/sites.sh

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

# group_failures FLAG...: of those in the file `failures`. Sets `group_status` to 1 if a hunt is red.
# A hunt adds its own flags to `grouping`.
grouping=(--cases cases --lanes lanes/described --counts failure-counts)
group_failures() {
	group_status=0
	bin/failure-group "${grouping[@]}" ${ON_TERMINAL:+--progress "${progress:+$progress }"} --work "$OUT/work" "$@" \
		-- xargs -a cases/jobs -L 1 -P "$JOBS" bash home/mk/goal/triage/case.sh <failures || group_status=$?
	((group_status < 2)) || exit 2
}

# publish [FLAG...]: writes OUT/findings and OUT/findings.tsv, and prints a summary.
publish() {
	[[ ! -s failures ]] || add_tiers
	cat suite last-suite >graded-scripts 2>/dev/null || true
	rm -f made/findings && : >made/findings.tsv
	group_failures --publish .. --ledger findings-ledger --shown-as "$OUT" --graded graded-scripts --start "$START" \
		--places places --sites sites/list "$@"
	# shellcheck source=mk/front/remember.sh
	. home/mk/front/remember.sh '' >findings-settings
}
