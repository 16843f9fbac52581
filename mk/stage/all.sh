#!/bin/bash
# usage: all.sh FOLDER LANE
# Takes FOLDER/script.wast through all of a lane's stages, without Make and without stamps.
# Run it from OUT/work, once Make has made $(lane_stamps).
set -euo pipefail
mapfile -t stages <"lanes/$2.stages"

# To empty the folders all at once saves a process for each.
folders=("$1/modules")
for row in "${stages[@]}"; do
	row=${row#* scripts/%/} && folders+=("$1/${row%%/*}")
done
rm -rf "${folders[@]}" && mkdir "${folders[@]}"

for stage in split "${stages[@]%% *}"; do
	# shellcheck source=/dev/null
	(. "home/mk/stage/$stage.sh" "$1" "$2")
done
