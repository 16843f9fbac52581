#!/bin/bash
# usage: describe.sh FOLDER LANE NUMBER [COMMANDS]
# Prints what a bug report needs of one directive of a graded script. With a folder for COMMANDS, it
# also says where the files are, and writes there how to run the directive again.
# shellcheck disable=SC2154
set -euo pipefail
folder=$1 lane=$2 number=$3 commands=${4:+$PWD/$4}
# shellcheck source=/dev/null
. lanes/cases.sh && . "lanes/$lane.grade.sh"
cd "$folder/$lane.results"
bin=../../../bin

# field KIND FILE NAME [NUMBER]
field() {
	$bin/record-field --number "${4:-$number}" "$1" "$2" "$3"
}

labelled_result() {
	printf '%s\t' "$1"
	$bin/record-field --number "$number" result "$2" outcome detail
}

show_values() {
	local expected opinions=opinions
	expected=$(field verdict rows expected)
	expected=${expected:-$(field directive ../modules/directives expected)}
	# The grade stage has asked the oracle only about what did not pass.
	[[ $kind == ran-wrong || ! $has_oracle ]] || { opinions=answers && ask_oracle >answers; }
	echo
	{
		printf 'expected\t%s\n' "${expected/ /$'\t'}"
		labelled_result actual results
		[[ ! -e $opinions ]] || labelled_result oracle $opinions
	} | $bin/value-show
}

# A field's text, indented, without what could command a terminal.
show_text() {
	printf '%b\n' "$1" | tr -d '\000-\010\013-\037\177' | sed '${/^$/d}; s/^/  /'
}

# The last command that a stage ran for the module, and all that it said if the directive did not run.
show_command() {
	local name command message found=''
	[[ -e ../$1/.commands ]] || return 0
	while IFS=$'\t' read -r name command message; do
		[[ $name != "$module" ]] || found=$command$'\t'$message
	done <"../$1/.commands"
	[[ $found ]] || return 0
	printf '\n%s%s:\n' "$2" "${commands:+, in $OUT/work/$folder/$1}"
	show_text "${found%%$'\t'*}"
	[[ $kind == ran-* || ! ${found#*$'\t'} ]] || { echo 'It said:' && show_text "${found#*$'\t'}"; }
}

# An engine that loads its own code says why it would not in the result.
show_refusal() {
	[[ $kind != clean-decline && $kind != compiler-crash || -e ../$lane.code ]] ||
		{ printf '\nThe engine said:\n' && show_text "$(field result results detail)"; }
}

write_replay() {
	{
		printf 'cd %q\n' "$PWD"
		export RUNNER=${RUNNER-} && declare -p START RUNNER
		printf '. %q\n' "../../../lanes/$lane.grade.sh"
		echo "execute ${isolate[*]} --only $number"
	} >"$commands/replay"
	printf '\nTo replay it alone: bash %q\n' "$OUT/work/${commands##*/}/replay"
}

kind=$(field verdict rows kind)
instance=$(field step ../modules/plan instance)
((instance)) || instance=$number
module=$(field step ../modules/plan module "$instance")
function=$(field step ../modules/plan function)

# shellcheck source=mk/goal/explain/code.sh
. ../../../home/mk/goal/explain/code.sh
[[ $kind != ran-* ]] || show_values
[[ ! $commands || ! $module ]] || printf '\nThe module: %s\n' "$OUT/work/$folder/modules/$module.wasm"
show_command "$lane.code" 'Compiled by'
show_command "$lane.finished" 'Then by'
show_refusal
# shellcheck source=mk/goal/explain/passes.sh
[[ ! $writes_wasm ]] || . ../../../home/mk/goal/explain/passes.sh
[[ $kind == ran-* ]] || exit 0

[[ $writes_wasm ]] || show_code
[[ ! $commands ]] || write_replay
[[ ! $commands || ! $elf ]] || write_debugger
