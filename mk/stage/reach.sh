# shellcheck shell=bash disable=SC2154,SC2086
# For the stage `grade`, whose settings it uses. Measures how much of a user's module the lane has
# run: the steps that it ran are run again, on a copy of the module that marks its blocks.

# An engine runs ../modules/plan, so it is given a folder such as a script has.
probed=$top/reach-scratch/${folder#*/}.$lane

# measure ENGINE [FLAG...]: leaves the records in `reach`, and sets `has_gap` if they are only a lower bound.
measure() {
	local status=0
	rm -rf "$probed" && mkdir -p "$probed"/{modules,run}
	ln -s "$PWD/$modules"/!(directives|plan) "$probed/modules"
	$bin/reach-probe --modules "$modules" --to "$probed/modules" "${@:2}" <results >reach || status=$?
	((status < 2))
	has_gap=''
	((status == 0)) || return 0
	mv reach "$probed/run/records"
	(
		cd "$probed/run" || exit 2
		$bin/wast-plan --modules "$modules" <"$modules/directives" >"$modules/plan"
		"$1" >results
	)
	$bin/reach-count --directives "$probed/modules/directives" "$probed/run/records" <"$probed/run/results" >reach ||
		{ (($? == 1)) && has_gap=yes; }
}

# Once a run has left a recording, its marks cannot be read. Those of the steps before that can.
measure_or_shorten() {
	measure "$@"
	[[ $has_gap ]] || return 0
	local followed
	followed=$(awk -F'\t' '$2 == "skipped" { print NR - 2; exit }' "$probed/run/results")
	((${followed:-0} <= 0)) || measure "$@" --most-steps "$followed"
}

on_oracle() {
	$bin/oracle-ask "${oracles[@]}" "$@" <"$modules/plan" | $bin/result-canon
}

on_fastest_oracle() {
	on_oracle --compilers-first
}

in_lane() {
	execute | canonical
}

# An engine that loads its own code can run the copy, and needs no budget. But compiling costs it more
# than a short script costs an interpreter, so the oracle has a try first.
print_reach() {
	if [[ $subject == modules ]]; then
		has_gap=yes
		((${#oracles[@]} == 0)) || measure on_oracle --fuel 200000000
		[[ ! $has_gap ]] || measure_or_shorten in_lane
	elif ((${#oracles[@]})); then
		measure_or_shorten on_fastest_oracle --fuel 400000000
	else
		$bin/reach-probe --modules "$modules" >reach || (($? == 1))
	fi
	rm -rf "$probed"
	cat reach
}
