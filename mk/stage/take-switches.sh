# shellcheck shell=bash disable=SC2034
# usage: . take-switches.sh ENGINE LISTED
# In a stage's folder: takes the switches that the script asks of that engine. Those that are
# variables are exported, and the rest go in `script_switches`. One that the adapter has not listed
# never reaches the compiler, and sets `unlisted_switch` to a message.
script_switches=()
while IFS=$'\t' read -r switch_line switch_engine switch; do
	[[ $switch_engine == "$1" ]] || continue
	if [[ " ${2//|/ } " != *" $switch "* || $switch == *[\ \|]* ]]; then
		unlisted_switch=":$switch_line:1: $switch is not among the switches that the adapter of $1 lists"
		continue
	fi
	IFS=, read -ra switch_parts <<<"$switch"
	for switch in "${switch_parts[@]}"; do
		if [[ $switch =~ ^[A-Z][A-Z0-9_]*= ]]; then export "${switch?}"; else script_switches+=("$switch"); fi
	done
done <../modules/switches
