# shellcheck shell=bash
# Makes the folder of each stage that is about to run, and takes away the stamps of its earlier runs.
shopt -s nullglob
read -ra pending <pending-stamps
absent=() outdated=()
for stamp in "${pending[@]}"; do
	[[ -d ${stamp%/*} ]] || absent+=("${stamp%/*}")
	outdated+=("${stamp%/*}"/.done-*)
done
((${#absent[@]} == 0)) || printf '%s\n' "${absent[@]}" | xargs mkdir -p
((${#outdated[@]} == 0)) || printf '%s\n' "${outdated[@]}" | xargs rm -f

# Each script that is graded adds a byte to the first.
if [[ ${ON_TERMINAL-} ]]; then
	: >progress
	grep -o '[.]results/' pending-stamps | wc -l >pending-count || true
fi
