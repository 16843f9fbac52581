#!/bin/bash
# usage: prepare.sh lanes/LANE LANE
# Runs the adapter's sut.prepare in lanes/LANE/prepared.
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings prepare
enter_stage "$folder/prepared"
sut_prepare
leave_stage_by_output
