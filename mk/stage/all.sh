#!/bin/bash
# usage: all.sh FOLDER LANE
# Takes FOLDER/script.wast through all of a lane's stages, without Make and without stamps.
# Run it from OUT/work, once Make has made $(lane_stamps).
set -euo pipefail
mapfile -t stages <"lanes/$2.stages"
for stage in split "${stages[@]%% *}"; do
	# shellcheck source=/dev/null
	(. "home/mk/stage/$stage.sh" "$1" "$2")
done
