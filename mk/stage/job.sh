# shellcheck shell=bash
# usage: . job.sh LANE SCRIPT...
# A job of Make's: takes each script through those of the lane's stages that have no stamp, and the
# small ones together. With an empty LANE, that is the stage which all lanes share. Each stage has a
# subshell, so no setting passes from one script to the next.
# shellcheck source=mk/stage/keep-loaded.sh
. home/mk/stage/keep-loaded.sh
# shellcheck source=mk/stage/company.sh
. home/mk/stage/company.sh
job_lane=$1 folders=("${@:2}") && folders=("${folders[@]/#/scripts/}")
mapfile -t stages <"lanes/${1:+$1.}stages"
in_hand=''
trap '(($? == 0)) || echo "a stage failed: ${in_hand%/*}" >&2; unload' EXIT
keep_loaded "$job_lane"

company=companies/$1.$2
[[ ! -e $company ]] || rm -r "$company"
if [[ $job_lane ]] && ((${#folders[@]} >= LEAST_MEMBERS)); then
	in_hand=$company/
	applicants=()
	for folder in "${folders[@]}"; do
		[[ $folder == scripts/control || -e lanes/programs/${folder#*/} ]] || applicants+=("$folder")
	done
	run_company "$company" $LEAST_MEMBERS "${applicants[@]}"
	! company_has_run || take_settled_verdicts
fi

alone=() last_stamp=${stages[-1]#* scripts/%/}
for folder in "${folders[@]}"; do
	[[ -e $folder/${last_stamp%% *} ]] || alone+=("$folder")
done

for folder in "${alone[@]}"; do
	for row in "${stages[@]}"; do
		# shellcheck disable=SC2206
		stage=(${row//%/"${folder#*/}"}) in_hand=${stage[1]}
		# shellcheck source=/dev/null
		[[ -e $in_hand ]] || (. "home/mk/stage/${stage[0]}.sh" "$folder" "$job_lane" "${stage[@]:1}")
	done
done

if company_has_run; then
	for folder in "${alone[@]}"; do
		explain_failure_in_company "$folder"
	done
fi
[[ ! -e $company ]] || rm -r "$company"
