#!/bin/bash
# Writes wastgate.mk from the settings and paths that were typed, and a workflow. It replaces nothing.
set -euo pipefail
# shellcheck source=mk/goal/init/lanes.sh
. "$WASTGATE_HOME/mk/goal/init/lanes.sh"

setting() {
	local value=${2//\$/\$\$}
	printf '%s = %s\n' "$1" "${value//#/\\#}"
}

# A variant's NAME.sut and NAME.flags reach a shell under other names.
value_of() {
	local name=$1
	[[ ! $name =~ ^(.*)\.(sut|flags)$ ]] || name=VARIANT_${BASH_REMATCH[1]//-/_}_${BASH_REMATCH[2]^^}
	printf %s "${!name-}"
}

write_settings() {
	local name value paths=()
	echo "# Settings for wastgate, here and in CI. 'wastgate --help' lists them all."
	[[ ${SUT-} ]] || printf '# Name the compiler to grade.\n# SUT = synth\n# SYNTH = target/release/synth\n'
	for name in $(xargs -n 1 <<<"$WASTGATE_TYPED" | sort); do
		value=$(value_of "$name")
		[[ $value != *$'\n'* ]] || { echo "wastgate: $name must be one line" >&2 && exit 2; }
		[[ ! $value ]] || setting "$name" "$value"
	done
	for ((i = 0; i < ${WASTGATE_PATHS-0}; i++)); do
		name=WASTGATE_PATH_$i && paths+=("${!name}")
	done
	if ((${#paths[@]})); then
		setting SUITE "${paths[*]}"
	elif [[ " $WASTGATE_TYPED " != *' SUITE'* ]]; then
		printf "# 'wastgate repin' sets up the official suite.\n# SUITE = corpus official tests/wast\n"
	fi
	((${#missing[@]} == 0)) || echo '# What these lanes need for WebAssembly 3.0.'
	for value in "${missing[@]}"; do
		setting "${value%%=*}" "${value#*=}"
	done
}

# create FILE COMMAND...
create() {
	local text
	if [[ -e $1 || -L $1 ]]; then
		echo "Kept $1, which is there already"
	else
		text=$("${@:2}")
		mkdir -p "$(dirname "$1")"
		printf '%s\n' "$text" >"$1"
		echo "Wrote $1"
	fi
}

mapfile -t missing < <(missing_settings)
[[ -e wastgate.mk || -L wastgate.mk ]] && is_new='' || is_new=yes
create wastgate.mk write_settings
if ((${#missing[@]})) && [[ $is_new ]]; then
	export "${missing[@]}"
elif ((${#missing[@]})); then
	printf 'For WebAssembly 3.0, add to wastgate.mk: %s\n' "${missing[@]}"
fi

# GitHub reads workflows only at the root of a repository, so each folder's has a name of its own.
root=$(git rev-parse --show-cdup 2>/dev/null) && folder=$(git rev-parse --show-prefix) || folder=''
folder=${folder%/}
workflow=$root.github/workflows/wastgate${folder:+-${folder//[^[:alnum:]._]/-}}
create "$workflow.yml" bash "$WASTGATE_HOME/mk/goal/init/workflow.sh"
[[ " $WASTGATE_TYPED " != *' HUNT_SECONDS '* ]] ||
	create "$workflow-hunt.yml" bash "$WASTGATE_HOME/mk/goal/init/workflow.sh" hunt

find_installs
next=''
for goal in "${releases[@]}" check; do
	next+="'wastgate $goal', "
done
echo "Next: ${next}then 'wastgate baseline-update'. Commit $BASELINE/, and ignore $OUT/."
