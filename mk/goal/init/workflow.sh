#!/bin/bash
# usage: workflow.sh [hunt]
# Prints a workflow that builds the user's compiler, installs what the lanes of these settings need,
# and gates each push, or hunts each night. What it could not work out, it names on standard error.
set -euo pipefail
shopt -s nullglob
# shellcheck source=mk/goal/init/lanes.sh
. "$WASTGATE_HOME/mk/goal/init/lanes.sh"
settings=() crates=()
folder=$(git rev-parse --show-prefix 2>/dev/null) || true
folder=${folder%/}

advise() {
	echo "wastgate: in the workflow, $*" >&2
}

# Prints YAML for a user's text, in which GitHub then finds no expression to fill in.
scalar() {
	jq -n --arg text "$1" '$text | gsub("\\$\\{\\{"; "${{ '\''${{'\'' }}")'
}

# A pull request from a fork gets no repository variables, so the file itself names wastgate.
{ read -r repository && read -r commit; } < <(bash "$WASTGATE_HOME/mk/goal/install/origin.sh")
repository=${WASTGATE_REPOSITORY:-$repository} ref=${WASTGATE_REF:-${commit:-main}}
if [[ ! $repository ]]; then
	repository=_OWNER_/_NAME_
	advise "put wastgate's repository in the place of $repository: this copy was not cloned from GitHub"
elif [[ ! $repository@$ref =~ ^[[:alnum:]_-]+/[[:alnum:]_.-]+@[[:alnum:]_./+-]+$ ]]; then
	echo "wastgate: WASTGATE_REPOSITORY is owner/name, and WASTGATE_REF a commit, tag or branch" >&2
	exit 2
fi

# Another distribution has another WABT, which can read other modules.
system=$(. /etc/os-release && echo "$ID-${VERSION_ID-}") || true
if [[ ! $system =~ ^ubuntu-2[46]\.04$ ]]; then
	system=ubuntu-24.04
	advise "Ubuntu 24.04 has its own WABT and clang. If that changes a verdict, make the baseline there"
fi

# from_crate VARIABLE PROGRAM CRATE: has CI build the release that is in use here.
from_crate() {
	local program=${!1:-$2} version
	[[ $program != [!/~]*/* ]] || return 0 # It is in the project, and so the project's to build.
	version=$("${program/#\~\//$HOME/}" --version 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+){2}' | sed 1!d) || true
	crates+=("$3${version:+@$version}")
	[[ $program == "$2" ]] || settings+=("$1=$2")
}
[[ ! ${WASM_TOOLS-} ]] || from_crate WASM_TOOLS wasm-tools wasm-tools

boards=''
for target in $TARGET; do
	grep -qs '/linux\.inc$' "$WASTGATE_HOME/mk/target/$target.mk" || boards=yes
done
find_installs

grades_a_release() {
	local ORACLE='' WASM_TOOLS_VERSION='' releases deps_goals steps drivers
	find_installs
	((${#releases[@]} + ${#deps_goals[@]}))
}

triggers='[push, pull_request]'
[[ ! ${1-} ]] || triggers='{schedule: [cron: "17 2 * * *"], workflow_dispatch: null}'
inputs=(${1:+'goal: hunt'} ${boards:+'bare-metal: true'} ${drivers:+'drivers: true'})
# shellcheck disable=SC2016
[[ ! ${1-} ]] || inputs+=('passphrase: ${{ secrets.WASTGATE_PASSPHRASE }}')
((${#releases[@]} == 0)) || inputs+=("releases: ${releases[*]}")
((${#deps_goals[@]} == 0)) || inputs+=("deps: ${deps_goals[*]}")
[[ ! $folder ]] || inputs+=("working-directory: $(scalar "$folder")")
((${#crates[@]} == 0)) || inputs+=("crates: ${crates[*]}")
((${#settings[@]} == 0)) || inputs+=('settings: |' "${settings[@]/#/  }")

cat <<END
name: wastgate${1:+ hunt}

on: $triggers

permissions:
  contents: read

jobs:
  ${1:-gate}:
    runs-on: $system
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
END
((${#steps[@]} == 0)) || printf '      - %s\n' "${steps[@]}"
if [[ ${BUILD-} ]]; then
	printf '      - name: Build the compiler\n        run: %s\n' "$(scalar "$BUILD")"
	[[ ! $folder ]] || printf '        working-directory: %s\n' "$(scalar "$folder")"
else
	echo "      # Build the compiler here, at the path that wastgate.mk gives for it."
	grades_a_release || advise "add a step that builds your compiler: no BUILD= was given"
fi
echo "      - uses: $repository/.github/actions/gate@$ref"
((${#inputs[@]} == 0)) || printf '        with:\n%s\n' "$(printf '          %s\n' "${inputs[@]}")"
