#!/bin/bash
# usage: driver-finish.sh FOLDER LANE
# Runs the adapter's sut.finish on a copy of the compiler's output, in FOLDER/LANE.finished.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings driver-finish
made_from "lanes/$lane/prepared"
enter_stage "$folder/$lane.finished" "${stamp:+$key-$made-$(exec bin/take-digest --memo digests "$folder/$lane.code")}"

cp -R "../$lane.code"/* .
accepted=$(awk -F'\t' 'NR == FNR { valid[$1]; next }
	$1 in valid && $2 == "-" && $3 == "accepted" { print $1 }' $modules/valid compiled)
[[ ! $accepted ]] || is_finishing=yes sut_finish <<<"$accepted" >>compiled
leave_stage
