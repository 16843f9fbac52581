#!/bin/bash
# usage: oracle-run.sh LANE --modules FOLDER [FLAG...] <PLAN
# Runs a plan on one oracle, from the folder of any stage.
# shellcheck disable=SC2154
set -euo pipefail
lane=$1 top=../../..
# shellcheck source=/dev/null
. "$top/lanes/$lane.features.sh"
((${#stages[@]})) || { execute "${@:2}" && exit; } || exit

# Its adapter compiles modules beforehand, in a folder such as a script has.
mkdir -p "$top/oracle-scripts"
folder=$(mktemp -d -p "$PWD/$top/oracle-scripts")
trap 'rm -rf "$folder"' EXIT
mkdir "$folder"/{modules,results}
cat >"$folder/modules/plan"
"$top/bin/record-field" step "$folder/modules/plan" module action |
	awk -F'\t' -v to="$folder/modules" 'BEGIN { printf "" >(to "/all"); printf "" >(to "/valid") }
		$1 && !all[$1]++ { print $1 >(to "/all") }
		$1 && $2 != "validate" && !valid[$1]++ { print $1 >(to "/valid") }'
while read -r module; do
	cp "$3/$module.wasm" "$folder/modules"
done <"$folder/modules/all"
for stage in "${stages[@]}"; do
	(cd "$top" && bash "home/mk/stage/$stage.sh" "oracle-scripts/${folder##*/}" "$lane")
done
cd "$folder/results"
execute "${@:4}" <../modules/plan
