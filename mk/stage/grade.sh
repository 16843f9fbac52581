#!/bin/bash
# usage: grade.sh FOLDER LANE
# Runs a script and judges it, in FOLDER/LANE.results. `rows` has the verdicts, and `verdicts` has
# them as the gate reads them.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings grade
made_from "$folder/$subject"
enter_stage "$folder/$lane.results" "$key$made"
script=${folder#*/} flip=()
[[ $script != control ]] || flip=(--flip 3)

# A reducer makes many an endless loop, and shortens the wait.
TIMEOUT=${WASTGATE_TRIAL_TIMEOUT:-$TIMEOUT}
timer=()
((${#oracle[@]} == 0)) ||
	timer=(--timer "${oracle[*]@Q} ${isolate[*]} --times --timeout $TIMEOUT <$modules/plan")

compare() {
	$bin/diff-verdict --counts counts "$@" $modules/directives results >rows || (($? == 1))
	read -r failures doubts wrong_expectations accepted_invalid <counts
}

second_opinion() {
	$bin/oracle-consult --modules $modules --directives $modules/directives --plan $modules/plan \
		--scratch worlds --timeout "$TIMEOUT" --lacks "$lacks" "${isolate[@]}" -- "${oracle[@]}" <results |
		$bin/result-canon >opinions
	compare --oracle opinions
	if ((wrong_expectations && ${#isolate[@]} == 0)); then
		execute "${timer[@]}" --isolate | $bin/result-canon >isolated
		compare --oracle opinions --isolated isolated
	fi
}

execute "${timer[@]}" "${isolate[@]}" | $bin/result-canon "${flip[@]}" >results
compare
if ((${#flip[@]} == 0)); then
	if ((accepted_invalid)); then
		excuse_assembler <results >excused
		mv excused results
		compare
	fi
	((failures + doubts == 0 || ${#oracle[@]} == 0)) || second_opinion
	if ((failures)); then
		$bin/verdict-suspect --modules $modules --plan $modules/plan <rows >suspected
		mv suspected rows
	fi
fi

# The count at the end shows that a file is whole.
mapfile rows <rows
{
	printf 'verdicts\t%s\t%s\n' "$lane" "$script"
	[[ ! -s $modules/error ]] || printf 'broken\t%s\n' "$(<$modules/error)"
	printf %s "${rows[@]}"
	printf 'end\t%s\n' ${#rows[@]}
} >verdicts
leave_stage
