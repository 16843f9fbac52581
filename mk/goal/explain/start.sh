# shellcheck shell=bash
# Sets up `explain`: the settings of the last check, and as the suite the one script that AT names.
[[ ${AT-} =~ ^(.+):([0-9]{1,9}):?$ ]] || refuse 'explain needs AT=FILE:LINE'
export AT_FILE=${BASH_REMATCH[1]} AT_LINE=$((10#${BASH_REMATCH[2]}))

recall_settings
# shellcheck source=mk/goal/triage/settings.sh
. home/mk/goal/triage/settings.sh

# The report may have named it by its path, by its identity or by the `file` of verdicts.tsv.
paths_in_last_suite() {
	local record family identity file path
	while IFS=$'\t' read -r record _ family identity file path _; do
		[[ $record == script && ($AT_FILE == "$identity" || $AT_FILE == "$file" || $AT_FILE == "$path") ]] || continue
		if [[ $family == stress ]]; then echo "$PWD/$path"; else echo "$path"; fi
	done <last-suite
}

export WASTGATE_PATHS=1 WASTGATE_PATH_0=$AT_FILE SUITE='' SUITE_FILE='' SHARD=''
if ! (cd -- "$START" && [[ -f $AT_FILE ]]) && [[ -e last-suite ]]; then
	mapfile -t found < <(paths_in_last_suite)
	((${#found[@]} < 2)) || refuse "$AT_FILE is ambiguous; it could be: ${found[*]}"
	[[ ! ${found-} ]] || printf -v WASTGATE_PATH_0 %b "${found[0]}"
fi
gather_suite
claim_for_scripts repro.wast 2>problems || refuse
