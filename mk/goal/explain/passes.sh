# shellcheck shell=bash disable=SC2154
# For describe.sh, in the results of an optimiser's lane: the function before and after, and the
# first pass after which the directive fails.
trial=../$lane.passes

exports_of() {
	module_text "$1" | grep '^  (export ' || true
}

# The same export in an output, which may have moved.
output_text() {
	local start index
	start=$(exports_of "../modules/$module.wasm" | sed -n "$(($(field step ../modules/plan export) + 1))s/[^ ]*$//p")
	index=$(exports_of "$1" | START=$start awk 'index($0, ENVIRON["START"]) == 1 { sub(/\)+$/, ""); print $NF }')
	[[ ! $start || ! $index ]] || function_text "$1" "$index"
}

# optimise_with COUNT: the first so many passes. The script's other modules stay as they were written.
optimise_with() {
	(cd "$trial" && rm -f "$module.wasm" && run_passes "$module" "${passes[@]::$1}" >command-line 2>/dev/null)
}

fails_after() {
	optimise_with "$1" || return 0
	execute "${isolate[@]}" --outputs "$trial" | canonical >"$trial/results"
	"$bin"/diff-verdict ../modules/directives "$trial/results" >"$trial/rows" || true
	[[ $(field verdict "$trial/rows" verdict) == fail ]]
}

show_pass() {
	local before=../modules/$module.wasm
	if (($1 > 1)) && optimise_with $(($1 - 1)); then before=$trial/before && mv "$trial/$module.wasm" "$before"; fi
	optimise_with "$1" || true
	if (($1)); then
		printf '\nThe first wrong pass is %s, number %s of %s:\n' "${passes[$1 - 1]}" "$1" ${#passes[@]}
	else
		printf '\nIt is wrong with no pass at all, once the module has been read and written:\n'
	fi
	sed 's/^/  /' "$trial/command-line"
	(($1 > 0)) || return 0
	printf '\nWhat it changes:\n'
	{ diff -U3 <(module_text "$before") <(module_text "$trial/$module.wasm") || true; } | sed -n '3,62s/^/  /p'
}

# A later pass may hide a fault and another show it again, and then this finds one of those that show it.
find_wrong_pass() {
	local right=-1 wrong middle
	# Half of the tries would wait out the whole limit, so a hang gets a twentieth of it.
	[[ $(field verdict rows symptom) != hang ]] || TIMEOUT=$(awk "BEGIN { print $TIMEOUT / 20 }")
	rm -rf "$trial" && mkdir "$trial"
	mapfile -t passes < <(cd "$trial" && list_passes "$module")
	wrong=${#passes[@]}
	((wrong)) || return 0
	cp ../modules/*.wasm "$output/compiled" "$trial"
	fails_after "$wrong" || { printf '\nIt does not fail when its passes are named one by one, on this module alone.\n' && return; }
	while ((middle = (right + wrong + 1) / 2, middle < wrong)); do
		if fails_after "$middle"; then wrong=$middle; else right=$middle; fi
	done
	show_pass "$wrong"
}

[[ $function == - || $kind != ran-* ]] ||
	side_by_side <(echo 'Before:' && output_text "../modules/$module.wasm") <(echo 'After:' && output_text "$output/$module.wasm")
[[ $(field verdict rows blame) != miscompile ]] || find_wrong_pass
