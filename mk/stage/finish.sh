#!/bin/bash
# usage: finish.sh FOLDER LANE
# Runs the adapter's sut.finish on a copy of the compiler's output, in FOLDER/LANE.finished.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings finish
made_from "lanes/$lane/prepared" "$folder/$lane.code"
enter_stage "$folder/$lane.finished" "$key$made"

cp -R "../$lane.code"/* .
accepted=$(awk -F'\t' 'NR == FNR { valid[$1]; next }
	$1 in valid && $2 == "-" && $3 == "accepted" { print $1 }' $modules/valid compiled)
[[ ! $accepted ]] || is_finishing=yes sut_finish <<<"$accepted" >>compiled
leave_stage
