#!/bin/bash
# usage: switches.sh lanes/LANE LANE
# Writes lanes/LANE.switches, with a line for each setting and a field for each of its alternatives.
# A switch is left out if the control does not pass under it, as when a release does not have it.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings switches
enter_stage "$folder/switches"
cd $top
trial=switch-trials/$lane

passes_under() {
	{ echo ";; switches for $engine: $*" && sed '/^$/q' home/mk/source/control.wast; } >"$trial/script.wast"
	bash home/mk/stage/all.sh "$trial" "$lane" 2>/dev/null &&
		[[ $(bin/record-field verdict "$trial/$lane.results/rows" kind | sort -u) == ran-right ]]
}

mkdir -p "$trial"
takes_all=''
if ((${#listed[@]})) && passes_under "${listed[@]//|/ }"; then takes_all=yes; fi
for setting in "${listed[@]}"; do
	IFS='|' read -ra alternatives <<<"$setting"
	taken=''
	for switch in "${alternatives[@]}"; do
		if [[ $takes_all ]] || passes_under "$switch"; then taken+=${taken:+$'\t'}$switch; fi
	done
	[[ ! $taken ]] || printf '%s\n' "$taken"
done >"lanes/$lane.switches"
rm -r "$trial"
cd "$folder/switches"
leave_stage
