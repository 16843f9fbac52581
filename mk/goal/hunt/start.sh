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
reserve_output hunt.html 2>problems || refuse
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

# take_turns one|last: reduces some failures, and saves what has been found so far.
take_turns() {
	local saving=() lane
	if [[ -s failures ]]; then
		# The place is named beforehand, since a signal may leave no time to say anything.
		[[ -d $draft ]] || echo "Until the hunt ends, what it has found is in $OUT/work/$draft/findings."
		mkdir -p "$draft"
		saving=(--publish "$draft" --ledger "$draft/ledger" --shown-as "$OUT/work/$draft")
	fi
	group_failures --take "$1" --avoid hunt/bugs "${saving[@]}" >hunt/summary
	cut -f 1,2 hunt/bugs >hunt/avoided
	for lane in "${lanes[@]}"; do
		awk -F'\t' -v lane="$lane" '$1 == lane && $3 && !seen[$3]++ { print $3 }' hunt/bugs >"hunt/$lane.cures"
	done
	read -r seconds programs <hunt/progress
	read -r failures explained findings new_findings reductions known_reductions <failure-counts
}

# Grades the suite, if a baseline may list failures of it. Those are the bugs that are known.
list_known_failures() {
	local lane is_listed=''
	for lane in "${lanes[@]}"; do
		if (cd -- "$START" && compgen -G "$BASELINE/*.$lane.tsv" >/dev/null); then is_listed=yes; fi
	done
	[[ $is_listed ]] || return 0
	SHARD='' gather_suite
	SHARD='' step goal/check.mk known
	graded_suite | bin/failure-list --listed known --only-listed >hunt/listed
	cut -f 1-4 reports/standings.tsv | paste - reports/verdicts.tsv |
		awk -F'\t' '$1 ~ /^(fail|compiler-crash)$/ && $2 == "now-passes" && !seen[$5, $11]++ {
			print "Mended: " $11 " is listed as failing in " $5 ", and now passes." }' >hunt/mended
}

rm -rf hunt scripts/{control,proposals,hunt-*} && mkdir -p hunt scripts/{control,proposals}
touch hunt/{rounds,turns,tally,avoided,listed,mended} && : >failures && echo 0 0 >hunt/progress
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
start_sites 2>problems || refuse
list_known_failures
grouping+=(--turns hunt/turns --listed hunt/listed)

# A workflow's log may be public, and with the seed anyone could find a private finding again.
if [[ ${GITHUB_ACTIONS-} ]]; then echo Hunting.; else echo "Hunting with SEED=$SEED."; fi
while rounds --next "${lanes[@]}" >hunt/batches || exit 2; [[ -s hunt/batches ]]; do
	grade_round
	learn
	take_turns one
	progress="$seconds s: programs $programs, failures $failures, findings $findings."
	if [[ ${ON_TERMINAL-} ]]; then show_progress "$progress"; else echo "$progress"; fi
done
progress='' && show_progress ''
take_turns last
tools_are_unchanged 2>problems || refuse

if ! rounds --coverage "${lanes[@]}" >hunt/coverage 2>problems && ((new_findings == 0)); then
	cat hunt/summary hunt/coverage
	cp problems hunt/problems
	# shellcheck source=mk/report/hunt.sh
	. home/mk/report/hunt.sh 2 "$draft"
	cp hunt/problems problems
	refuse
fi

mkdir -p unfinished
find unfinished -path "$draft" -prune -o -name earlier -prune -o -name '*.wast' -print | sort >hunt/earlier
publish --earlier hunt/earlier
rm -rf unfinished
# shellcheck source=mk/report/hunt.sh
. home/mk/report/hunt.sh "$group_status"
cat hunt/mended hunt/coverage hunt/*.left-out
echo "Programs in each lane: $programs. Failing: $failures calls, of which $explained are in findings." \
	"Findings: $findings, in $OUT/findings.tsv."
((reductions == 0)) || echo "Reductions: $reductions, of which $known_reductions came to a listed bug."
[[ ${GITHUB_ACTIONS-} && -d ../findings/private ]] || echo "To repeat it: SEED=$SEED PROGRAMS=$(rounds --repeat)"
exit "$group_status"
