# shellcheck shell=bash
# Runs Make in OUT/work, and ends a run that cannot go on.
# shellcheck source=mk/front/watch.sh
. "$WASTGATE_HOME/mk/front/watch.sh"

# inner_make MAKEFILE GOAL...: shows Make's own errors as ours, and keeps them for the report.
# Jobs that fail together say the same, which is shown once.
inner_make() {
	{
		make --no-print-directory -j"$JOBS" -f "home/mk/$1" "${@:2}" 2>&1 >&3 |
			sed -Eu -e 'w make.log' -e '/^make: \*\*\* (\[|Waiting|Deleting)|^a stage failed: /d' \
				-e 's/^[^ ]+: \*\*\* (.*)\.  Stop\.$/wastgate: \1/' \
				-e 'x; G; /^(.*)\n\1$/d; s/^[^\n]*\n//' -e 'w problems' >&2
	} 3>&1
}

name_silent_failure() {
	sed -E 's|^make: \*\*\* \[.*: (.*)/[^/]*\].*|a stage failed: \1|' make.log |
		sed -n '0,/^a stage failed: \(.*\)/s//wastgate: could not make \1; V=1 shows the commands/p' | tee problems >&2
}

# The file `problems` says why, and has been shown.
stop_early() {
	[[ -s problems ]] || name_silent_failure || true
	tools_are_unchanged 2>&1 | tee -a problems >&2 || true
	# shellcheck disable=SC2154
	if [[ $goal_file == goal/check.mk ]]; then
		clear_reports
		jq -Rn '{exit: 2, executed: 0, totals: {}, problems: [inputs]}' problems >../report.json
	fi
	exit 2
}

# refuse [MESSAGE]: without one, the file `problems` has it.
refuse() {
	(($# == 0)) || echo "wastgate: $1" >problems
	cat problems >&2
	stop_early
}

# What lanes.mk takes for granted: sound time limits, and the link to the user's adapters.
set_up_lanes() {
	local name folder seconds='^ *0*([1-9][0-9]{,5}|[0-9]{,5}\.0*[1-9][0-9]*) *$'
	for name in TIMEOUT COMPILE_TIMEOUT; do
		[[ ${!name} =~ $seconds ]] || refuse "$name must be a number of seconds"
	done
	[[ ! -L adapters ]] || rm adapters
	[[ ${ADAPTERS-} ]] || return 0
	[[ $ADAPTERS == /* ]] && folder=$ADAPTERS || folder=$START/$ADAPTERS
	[[ -d $folder ]] || refuse "ADAPTERS=$ADAPTERS is not a folder"
	ln -s -- "$(realpath -- "$folder")" adapters
}

# Copies the scripts that the settings name into scripts/, and lists them in `suite`.
gather_suite() {
	set_up_lanes
	# shellcheck source=mk/source/files.sh
	. home/mk/source/files.sh
}

# Takes up the settings of the last check, but for those that are typed now.
recall_settings() {
	local setting typed=" $WASTGATE_TYPED "
	[[ -e last-settings ]] || return 0
	while IFS= read -rd '' setting; do
		[[ $setting != WASTGATE_PATH* || $typed != *' SUITE'* ]] || continue
		[[ $typed == *" ${setting%%=*} "* ]] || export "${setting?}"
	done <last-settings
}
