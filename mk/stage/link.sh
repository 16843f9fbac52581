#!/bin/bash
# usage: link.sh FOLDER LANE
# Turns a script's objects into script.image and script.map, in FOLDER/LANE.image.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings link
made_from "lanes/$lane/runner" "$folder/$output"
enter_stage "$folder/$lane.image" "$key$made"

link() {
	printf '%s\n' "$@" >inputs
	$bin/time-limit --timeout 3600 -- "$lld" --threads=1 --just-symbols="$runner" -T $top/home/tools/runner/image.ld -e 0 \
		"${libraries[@]}" @inputs -o script.elf &>errors
}

# One instance that cannot be linked must not cost the rest. Prints a record for each such.
link_one_at_a_time() {
	local kept=() instance module
	for instance; do
		if link "${kept[@]}" "$instance"; then
			kept+=("$instance")
		elif (($? >= 124)) || [[ ! -s errors ]] || grep -qE 'No space left|quota exceeded' errors; then
			echo "wastgate: the linker could not start or was killed, or the disk is full" >&2
			exit 2
		else
			read -r _ module _ <"$instance"
			printf '%s\t-\tunsupported\tit cannot be linked: %s\n' "$module" \
				"$(sed -n '1s/.*error: \([0-9]*\.o:[^ ]* \)\?//p' errors | tr -cd ' -[]-~')"
		fi
	done
	((${#kept[@]} == 0)) || link "${kept[@]}"
}

$bin/elf-scope --compiled "../$output/compiled" --objects "../$output" --to . "$runner" "${libraries[@]}" \
	<$modules/plan >compiled
instances=([0-9]*.ld)
[[ ! -e ${instances[0]} ]] || link "${instances[@]}" || link_one_at_a_time "${instances[@]}" >>compiled
if [[ -e script.elf ]]; then
	$bin/elf-flatten script.elf script.image >script.map
else
	: >script.image
	: >script.map
fi
leave_stage
