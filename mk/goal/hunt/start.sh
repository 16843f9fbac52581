# shellcheck shell=bash disable=SC2154
# For front.sh: the whole of a hunt. Each round generates batches of programs for each lane, grades
# them, learns what the lane declines, and reduces a few failures, which later rounds steer away from.
# Only the last round's size depends on the clock, so SEED and PROGRAMS repeat a hunt.
# shellcheck source=mk/goal/triage/settings.sh
. home/mk/goal/triage/settings.sh
need_count HUNT_SECONDS PROGRAMS
readonly BATCH=20 MOST_BATCHES=64 MOST_AVOIDED=6
export SEED=${SEED:-$((SRANDOM % 1000000))}
[[ ! -t 1 ]] || export ON_TERMINAL=1
[[ ${SHARD:-1/1} =~ ^([1-9][0-9]{,3})/([1-9][0-9]{,3})$ ]] && ((BASH_REMATCH[1] <= BASH_REMATCH[2])) ||
	refuse "a shard is I/N, with I from 1 to N, not '$SHARD'"
shard=${BASH_REMATCH[1]} shards=${BASH_REMATCH[2]}

# Programs are numbered from 0, and the shards take their batches in turn.
batch=$((shard - 1)) programs=0 microseconds=0 batches=1

step() {
	ON_TERMINAL='' inner_make "$@" || stop_early
}

# Writes script-names. False if the hunt is over.
plan_round() {
	local left=$((${HUNT_SECONDS:-60} * 1000000 - microseconds)) most=$batches count lane
	[[ ! ${PROGRAMS-} || ${HUNT_SECONDS-} ]] && ((programs && left < microseconds * BATCH * most / programs)) &&
		most=$((left * programs / (microseconds * BATCH))) batches=0
	round_programs=0
	for (( ; most > 0; most--, batch += shards)); do
		count=$((${PROGRAMS:-(1 << 40)} - batch * BATCH))
		((count > 0)) || break
		((count = count < BATCH ? count : BATCH, round_programs += count))
		for lane in "${lanes[@]}"; do echo "$lane+$((batch * BATCH))+$count"; done
	done >script-names
	sed 's/\([^+]*\).*/only_lane.& := \1/' script-names >lanes/scripts.mk
	((round_programs))
}

# The oracle has run each call in a few steps, so only a real board may need the whole TIMEOUT.
grade_round() {
	local began=${EPOCHREALTIME/./}
	step goal/hunt.mk programs
	[[ ! ${HOSTS-} ]] || step goal/cluster.mk cluster
	WASTGATE_TRIAL_TIMEOUT=$([[ ${RUNNER-} ]] || echo 1) step goal/hunt.mk graded
	((microseconds += ${EPOCHREALTIME/./} - began, programs += round_programs))
}

learn() {
	local lane folders
	for lane in "${lanes[@]}"; do
		mapfile -t folders < <(sed -n "/^$lane+/s|^|scripts/|p" script-names)
		bin/hunt-learn --lane "$lane" --tally hunt/tally "${folders[@]}" <"hunt/$lane.lessons" >hunt/lessons
		mv hunt/lessons "hunt/$lane.lessons"
		graded "$lane" "${folders[@]}"
	done | bin/failure-list --first >hunt/new
	cut_cases hunt/new
	cat hunt/new >>hunt/failures
	bin/record-field failure hunt/failures folder | sort -u >hunt/wanted
	sed 's|^|scripts/|' script-names | { grep -vxFf hunt/wanted || true; } | xargs -r rm -r
}

# False if no failure is left to look at.
take_turn() {
	local lane found_in times result
	bin/failure-group --cases cases --choose hunt/failures <hunt/chosen >hunt/turn || exit 2
	[[ -s hunt/turn ]] || return 1
	cat hunt/turn >>hunt/chosen
	reduce_cases hunt/chosen "$(progress) "
	publish hunt/chosen /dev/null standing
	for lane in "${lanes[@]}"; do
		# A finding that keeps coming back is avoided harder.
		while IFS=$'\t' read -r _ found_in times _ _ result; do
			for ((times = times < MOST_AVOIDED ? times : MOST_AVOIDED; times > 0; times--)); do
				[[ " $found_in " != *" $lane "* ]] || echo "$result/reduced.shape"
			done
		done <findings >"hunt/$lane.shapes"
	done
}

progress() {
	echo "$((microseconds / 1000000)) s: $programs programs, $(wc -l <hunt/failures) failing, $(wc -l <findings) findings."
}

# A finding is known if a listed failure of the suite has the same bug.
hold_against_baselines() {
	: >hunt/listed
	if [[ -s findings ]] && (cd -- "$START" && compgen -G "$BASELINE/*.tsv" >/dev/null); then
		[[ -e hunt/graded ]] || { SHARD='' gather_suite && SHARD='' step goal/check.mk known && : >hunt/graded; }
		graded_suite | bin/failure-list --listed known >hunt/listed
	fi
	cat hunt/chosen hunt/listed >hunt/all
	reduce_cases hunt/all
	publish hunt/all /dev/null standing
}

has_new_finding() {
	cut -f5 findings | grep -qx new || [[ $(bin/failure-group --cases cases --unrepeated <hunt/all) ]]
}

check_controls() {
	local lane
	for lane in "${lanes[@]}"; do
		[[ $(bin/record-field verdict "scripts/control/$lane.results/rows" kind | xargs) == 'ran-right ran-right ran-wrong' ]] ||
			refuse "$lane: the negative control was not detected, so no verdict of this lane can be trusted"
		: >"hunt/$lane.lessons" 2>"hunt/$lane.shapes"
	done
}

set_up_lanes
rm -rf hunt scripts/{control,*+*} && mkdir -p hunt scripts/control
touch hunt/{failures,chosen,tally}
cp home/mk/source/control.wast scripts/control/script.wast && echo control >script-names
step goal/hunt.mk ready graded
# shellcheck source=mk/goal/triage/findings.sh
. home/mk/goal/triage/findings.sh
check_controls
forget_stale_cases
publish hunt/chosen /dev/null
echo "Hunting with SEED=$SEED."
while plan_round; do
	grade_round
	learn
	take_turn || true
	if [[ ${ON_TERMINAL-} ]]; then show_progress "$(progress)"; else progress; fi
	((batches = batches * 2 > MOST_BATCHES ? MOST_BATCHES : batches * 2)) || break
done
show_progress ''
hold_against_baselines
# Failures that were passed over may hold a new bug, so the hunt is not green while any is left.
while ! has_new_finding && take_turn; do
	hold_against_baselines
done
tools_are_unchanged 2>problems || refuse

summarise hunt/all
awk -F'\t' '{ calls[$1] += $2; ran[$1] += $3 } END { for (lane in calls) print lane, calls[lane], ran[lane] }' hunt/tally |
	sort >hunt/totals
while read -r lane calls ran; do
	((ran)) || refuse "$lane ran none of the hunt's calls"
	echo "$lane: $ran of $calls calls ran."
done <hunt/totals
echo "Programs in each lane: $programs. Failing: $(wc -l <hunt/failures), of which $(wc -l <hunt/chosen) were reduced." \
	"Findings: $(wc -l <findings), in $OUT/findings.tsv."
echo "To repeat it: SEED=$SEED PROGRAMS=${PROGRAMS:-$(((batch - shard + 1) * BATCH))}"
! has_new_finding || exit 1
exit 0
