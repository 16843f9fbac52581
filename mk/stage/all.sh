#!/bin/bash
# usage: all.sh FOLDER LANE
# Takes FOLDER/script.wast through all of a lane's stages, without Make and without stamps.
# Run it from OUT/work, once Make has made $(lane_stamps).
set -euo pipefail
mapfile -t stages <"lanes/$2.stages"
# shellcheck source=mk/stage/unstamped.sh
. home/mk/stage/unstamped.sh
empty_stage_folders "$1"
run_stages "$1" "$2" split "${stages[@]%% *}"
