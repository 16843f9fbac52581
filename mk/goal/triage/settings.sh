# shellcheck shell=bash
# For the start of explain, triage and hunt.

# need_count NAME...: each is a whole number, if it is set.
need_count() {
	local name
	for name; do
		[[ ${!name-} =~ ^\ *([0-9]{,9})\ *$ ]] || refuse "$name must be a whole number"
		[[ ! ${!name-} ]] || export "$name=$((10#0${BASH_REMATCH[1]}))"
	done
}

need_count REDUCE_TRIALS
export REDUCE_TRIALS=${REDUCE_TRIALS:-2500}

# The user may keep files of their own in the folder, but not in its place or in the table's.
reserve_findings() {
	[[ ! -L ../findings && (-d ../findings || ! -e ../findings) ]] || refuse_to_replace findings 2>problems || refuse
	reserve_output findings.tsv 2>problems || refuse
}
