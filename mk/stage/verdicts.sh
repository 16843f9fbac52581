# shellcheck shell=bash disable=SC2154,SC2086
# Ends the stage `grade`, in its folder: writes the file `rows` as the gate reads it, in `verdicts`.
# The count at the end shows that a file is whole. The shell is slow at many lines, so it prints
# only those that a company has left in the array `rows`.
{
	printf 'verdicts\t%s\t%s\n' "$lane" "${folder#*/}"
	[[ ! -s $modules/error ]] || printf 'broken\t%s\n' "$(<$modules/error)"
	[[ ! -v unlisted_switch ]] || printf 'broken\t%s\n' "$unlisted_switch"
	if [[ -v rows ]]; then printf %s "${rows[@]}" $'end\t'${#rows[@]}$'\n'; else awk '1; END { print "end\t" NR }' rows; fi
	# shellcheck source=mk/stage/reach.sh
	[[ ! -e $top/lanes/programs/${folder#*/} ]] || { . $top/home/mk/stage/reach.sh && print_reach; }
} >verdicts
leave_stage

if [[ ${ON_TERMINAL-} && $stamp ]]; then
	printf . >>$top/progress
	printf '\r\033[K%s/%s %.60s' "$(stat -c %s $top/progress)" "$(<$top/pending-count)" "${folder#*/}"
fi
