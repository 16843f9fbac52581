# shellcheck shell=bash disable=SC2154
# Runs stages on a folder that gets no stamps. `stages` has the rows of lanes/LANE.stages.

# empty_stage_folders FOLDER: all at once, which saves a process for each.
empty_stage_folders() {
	local row folders=("$1/modules")
	for row in "${stages[@]}"; do
		row=${row#* scripts/%/} && folders+=("$1/${row%%/*}")
	done
	[[ ! -e $1 ]] || rm -rf "${folders[@]}"
	mkdir -p "${folders[@]}"
}

# run_stages FOLDER LANE STAGE...
run_stages() {
	local stage
	for stage in "${@:3}"; do
		# shellcheck source=/dev/null
		(. "home/mk/stage/$stage.sh" "$1" "$2")
	done
}
