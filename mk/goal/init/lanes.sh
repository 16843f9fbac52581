# shellcheck shell=bash disable=SC2034
# Finds what the lanes and oracles of these settings need. An adapter's folder may have an init.sh
# that sets any of:
#
#   oracle            the one that its lanes need for WebAssembly 3.0, which WABT does not know
#   needs_wasm_tools  if they also need that assembler
#   runs_on_host      if its usual build has only the host's CPU as a target
#   release           to install when it serves as an oracle, unless the setting `own_build` is set
#   deps, step        a goal that installs its packages, and a step that a workflow needs for it
WASM_TOOLS_RELEASE=1.263.0

# adapters_of NAME...: the makefiles of those that are ours, variants included.
adapters_of() {
	local name variant
	for name; do
		variant=VARIANT_${name//[^[:alnum:]]/_}_SUT
		compgen -G "$WASTGATE_HOME/mk/sut/*/${!variant:-$name}.mk" || true
	done
}

# read_needs ADAPTER: also sets `engine`, the name of its folder, and `version`, its release's setting.
read_needs() {
	local folder=${1%/*}
	oracle='' needs_wasm_tools='' runs_on_host='' release='' own_build='' deps='' step=''
	engine=${folder##*/} && version=${engine^^}_VERSION
	# shellcheck source=/dev/null
	[[ ! -e $folder/init.sh ]] || . "$folder/init.sh"
}

is_set() {
	[[ " $WASTGATE_TYPED $WASTGATE_SET " == *" $1 "* ]]
}

# Prints NAME=VALUE for each setting that the lanes need for WebAssembly 3.0, and that is not set.
missing_settings() {
	local adapter oracles=$ORACLE graded=' ' wants_wasm_tools='' wants_host='' names
	read -ra names <<<"${SUT-}"
	while read -r adapter; do
		read_needs "$adapter"
		graded+="$engine " wants_wasm_tools+=$needs_wasm_tools wants_host+=$runs_on_host
		[[ ! $oracle || " $oracles " == *" $oracle "* ]] || oracles+=" $oracle"
	done < <(adapters_of "${names[@]}")
	[[ ! $wants_host ]] || is_set TARGET || echo "TARGET=$(uname -m)"
	! is_set ORACLE || oracles=$ORACLE
	[[ $oracles == "$ORACLE" ]] || echo "ORACLE=$oracles"

	# The compiler under test is the user's to choose.
	read -ra names <<<"$oracles"
	while read -r adapter; do
		read_needs "$adapter"
		[[ ! $release || $graded == *" $engine "* || ${!version-}${!own_build-} ]] || echo "$version=$release"
		graded+="$engine "
	done < <(adapters_of "${names[@]}")
	[[ ! $wants_wasm_tools || -v WASM_TOOLS || ${WASM_TOOLS_VERSION-} ]] || echo "WASM_TOOLS_VERSION=$WASM_TOOLS_RELEASE"
}

# Sets `releases`, `deps_goals`, `steps` and `drivers` for the lanes and the oracles.
find_installs() {
	local adapter names seen=' '
	releases=() deps_goals=() steps=() drivers=''
	read -ra names <<<"${SUT-} $ORACLE"
	while read -r adapter; do
		! grep -qs '^sut\.driver' "$adapter" "${adapter%/*}"/*.inc || drivers=yes
		read_needs "$adapter"
		[[ $seen != *" $engine "* ]] || continue
		seen+="$engine "
		[[ ! ${!version-} ]] || releases+=("$engine")
		deps_goals+=(${deps:+"$deps"}) steps+=(${step:+"$step"})
	done < <(adapters_of "${names[@]}")
	[[ ! ${WASM_TOOLS_VERSION-} ]] || releases+=(wasm-tools)
}
