#!/bin/bash
# usage: narrow-trial.sh FOLDER LANE answer|compile|run
# For recording-narrow. A large module takes long to compile, so its code serves all the runs.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$1" "$2"
readonly ORACLE_SECONDS=120

[[ $3 != answer ]] || exec bash home/mk/source/answer.sh "$folder" --advise --timeout $ORACLE_SECONDS
bash home/mk/stage/split.sh "$folder"
if [[ $3 == compile ]]; then
	while read -r stage _; do
		[[ $stage == grade ]] || bash "home/mk/stage/$stage.sh" "$folder" "$lane" </dev/null
	done <"lanes/$lane.stages"
else
	read_settings grade
	enter_stage "$folder/$lane.results"
	execute | canonical
fi
