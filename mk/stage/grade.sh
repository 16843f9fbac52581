#!/bin/bash
# usage: grade.sh FOLDER LANE
# Runs a script and judges it, in FOLDER/LANE.results. `rows` has the verdicts, and `verdicts` has
# them as the gate reads them.
# shellcheck disable=SC2154,SC2034
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings grade
made_from "$folder/$subject"
enter_stage "$folder/$lane.results" "$key$made"

# A reducer makes many an endless loop, and shortens the wait.
TIMEOUT=${WASTGATE_TRIAL_TIMEOUT:-$TIMEOUT}
timer=()
((${#oracles[@]} == 0)) ||
	timer=(--timer "$bin/oracle-ask ${oracles[*]@Q} -- ${isolate[*]} --times --timeout $TIMEOUT <$modules/plan")

# Here and below, a filter's status 1 is an answer, and any other is trouble.
judge() {
	$bin/diff-verdict "$@" results || (($? == 1))
}

judge_with_evidence() {
	local evidence=()
	excuse <results >excused
	mv excused results
	if ((${#oracles[@]})); then
		evidence=(--oracle opinions)
		$bin/oracle-consult "${oracles[@]}" --scratch reruns --timeout "$TIMEOUT" --lacks "$lacks" \
			"${emulated[@]}" "${isolate[@]}" <results >opinions || {
			(($? == 1))
			execute "${timer[@]}" --isolate | canonical >isolated
			evidence+=(--isolated isolated)
		}
	fi
	judge "${evidence[@]}" $modules/directives | $bin/verdict-suspect --modules $modules --plan $modules/plan
}

# What was compiled beforehand is run beside another module in the place of its input.
execute_control() (
	if [[ $subject != modules ]]; then
		local decoy=$top/decoys/$lane first
		rm -rf "$decoy" && mkdir -p "$decoy"
		cp -R $modules "../$lane".* "$decoy"
		cd "$decoy/$lane.results"
		! read -r first <$modules/valid || $bin/control-check --make-decoy "$modules/$first.wasm"
	fi
	execute "$@"
)

# A release may lack a switch that the adapter lists, and then its driver does not start.
take_switches
if [[ -v script_switches ]] && ! refusal=$(starts 2>&1); then
	$bin/plan-skip --unsupported "it does not start with the script's switches: ${refusal#*did not start: }" \
		<$modules/plan >refused-plan
	plan=refused-plan
fi

if [[ ${folder#*/} == control ]]; then
	execute_control "${timer[@]}" "${isolate[@]}" | canonical >unflipped
	$bin/control-check --lane "$lane" <unflipped >results
	judge <(head -n 3 $modules/directives) >rows
elif [[ ${screening_timeout-} ]]; then
	# Whatever fails here is run again before it is reported, so it is not worth a long wait or the oracle.
	TIMEOUT=$screening_timeout
	execute --screen "${isolate[@]}" | canonical >results
	judge $modules/directives >rows
else
	execute "${timer[@]}" "${isolate[@]}" | canonical >results
	if ! $bin/diff-verdict --doubt-fails $modules/directives results >rows; then
		judge_with_evidence >rows
	fi
fi

# shellcheck source=mk/stage/verdicts.sh
. $top/home/mk/stage/verdicts.sh
