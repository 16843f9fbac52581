#!/bin/bash
# usage: compile.sh FOLDER LANE
# Has the adapter compile a script's modules, in FOLDER/LANE.code.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings compile
enter_stage "$folder/$lane.code"

[[ $validates ]] && offered=all || offered=valid
sut_compile <"$modules/$offered" >compiled
leave_stage_by_output
