# shellcheck shell=bash disable=SC2154,SC2317
# For front.sh: the whole of a hunt. Each round generates batches of programs for each lane, grades
# them, learns what the lane declines, and reduces a few failures, which later rounds steer away from.
# hunt-round and failure-group decide; this only takes the steps.
# shellcheck source=mk/goal/triage/settings.sh
. home/mk/goal/triage/settings.sh
# The status 1 is for findings, and not for a step that goes wrong.
set -E && trap 'exit 2' ERR
need_count HUNT_SECONDS PROGRAMS
set_up_lanes
reserve_findings
export SEED=${SEED:-$((SRANDOM % 1000000))}
[[ ! -t 1 ]] || export ON_TERMINAL=1

# Until the hunt has ended well, its findings are kept here and OUT/findings is left alone.
draft=unfinished/$WASTGATE_RUN

step() {
	ON_TERMINAL='' inner_make "$@" || stop_early
}

rounds() {
	bin/hunt-round --hunt hunt --seconds "${HUNT_SECONDS-}" --programs "${PROGRAMS-}" --shard "${SHARD:-1/1}" "$@"
}

check_controls() {
	local lane
	for lane in "${lanes[@]}"; do
		[[ $(bin/record-field verdict "scripts/control/$lane.results/rows" kind | xargs) == 'ran-right ran-right ran-wrong' ]] ||
			refuse "$lane: the negative control was not detected, so no verdict of this lane can be trusted"
	done
}

# Which proposals each lane gets, of those past WebAssembly 2.0.
set_scopes() {
	local lane
	# shellcheck source=/dev/null
	. lanes/answer.sh
	for lane in "${lanes[@]}"; do
		: >"hunt/$lane.lessons"
		(cd scripts/proposals/modules && ../../../bin/hunt-scope --lane "$lane" --oracles ../../../lanes/oracles \
			--graded "${engine_of[$lane]}" --left-out "../../../hunt/$lane.left-out") \
			<"scripts/proposals/$lane.results/rows" >"hunt/$lane.proposals"
	done
}

# The oracle has run each call in a few steps, so only a real board may need the whole TIMEOUT.
grade_round() {
	local began=${EPOCHREALTIME/./}
	cut -f1 hunt/batches >script-names
	awk '{ print "only_lane." $1 " := " $2 }' hunt/batches >lanes/scripts.mk
	step goal/hunt.mk programs
	[[ ! ${HOSTS-} ]] || step goal/cluster.mk cluster
	WASTGATE_TRIAL_TIMEOUT=$([[ ${RUNNER-} ]] || echo 1) step goal/hunt.mk graded
	rounds --took $(((${EPOCHREALTIME/./} - began) / 1000)) >hunt/progress
}

# Only the batches that have a failure are kept.
learn() {
	local lane folders
	for lane in "${lanes[@]}"; do
		mapfile -t folders < <(awk -v lane="$lane" '$2 == lane { print "scripts/" $1 }' hunt/batches)
		bin/hunt-learn --lane "$lane" --tally hunt/tally "${folders[@]}" <"hunt/$lane.lessons" >hunt/lessons
		mv hunt/lessons "hunt/$lane.lessons"
		graded "$lane" "${folders[@]}"
	done | bin/failure-list --generated >>failures
	bin/record-field failure failures folder | uniq >hunt/failing
	sed 's|^|scripts/|' script-names | { grep -vxFf hunt/failing || true; } | xargs -r rm -r
}

# The place is named beforehand, since a signal may leave no time to say anything.
save_draft() {
	[[ -s failures ]] || return 0
	[[ -d $draft ]] || echo "Until the hunt ends, what it has found is in $OUT/work/$draft/findings."
	mkdir -p "$draft"
	do_jobs --pages
	publish_in "$draft" --ledger "$draft/ledger" --shown-as "$OUT/work/$draft" >hunt/summary
}

# Leaves hunt/turn empty if no failure is left to look at.
take_turn() {
	do_jobs
	group_failures --choose >hunt/turn
	cat hunt/turn >>hunt/turns
	save_draft
}

read_counts() {
	read -r seconds programs <hunt/progress
	group_failures --count >hunt/counts
	read -r failures explained findings new_findings <hunt/counts
}

list_known_failures() {
	: >hunt/listed
	if [[ -s failures ]] && (cd -- "$START" && compgen -G "$BASELINE/*.tsv" >/dev/null); then
		SHARD='' gather_suite
		SHARD='' step goal/check.mk known
		graded_suite | bin/failure-list --listed known >hunt/listed
	fi
	grouping+=(--listed hunt/listed)
}

rm -rf hunt scripts/{control,proposals,hunt-*} && mkdir -p hunt scripts/{control,proposals}
touch hunt/{rounds,turns,tally,avoided,summary} && : >failures && echo 0 0 >hunt/progress
# With no lane, this only checks the settings.
rounds --next
cp home/mk/source/control.wast scripts/control/script.wast && cp home/mk/stage/features.wast scripts/proposals/script.wast
printf '%s\n' control proposals >script-names
step goal/hunt.mk ready graded
# shellcheck source=mk/goal/triage/findings.sh
. home/mk/goal/triage/findings.sh
check_controls
set_scopes
forget_stale_cases
grouping+=(--turns hunt/turns)

echo "Hunting with SEED=$SEED."
while rounds --next "${lanes[@]}" >hunt/batches || exit 2; [[ -s hunt/batches ]]; do
	grade_round
	learn
	take_turn
	group_failures --avoid >hunt/avoided
	read_counts
	progress="$seconds s: $programs programs, $failures failures, $findings findings."
	if [[ ${ON_TERMINAL-} ]]; then show_progress "$progress"; else echo "$progress"; fi
done
progress='' && show_progress ''

# A failure that was passed over may be a new bug, so reducing goes on until one is, or none is left.
list_known_failures
while take_turn; [[ -s hunt/turn ]]; do :; done
tools_are_unchanged 2>problems || refuse

read_counts
if ! rounds --coverage "${lanes[@]}" >hunt/coverage 2>problems && ((new_findings == 0)); then
	cat hunt/summary hunt/coverage
	refuse
fi

mkdir -p unfinished
mapfile -t earlier < <(find unfinished -path "$draft" -prune -o -name earlier -prune -o -name '*.wast' -print | sort)
publish "${earlier[@]}"
rm -rf unfinished
cat hunt/coverage hunt/*.left-out
echo "Programs in each lane: $programs. Failing: $failures calls, of which $explained are in findings." \
	"Findings: $findings, in $OUT/findings.tsv."
echo "To repeat it: SEED=$SEED PROGRAMS=$(rounds --repeat)"
exit "$published_status"
