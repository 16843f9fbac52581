# shellcheck shell=bash disable=SC2154,SC2034
# For bisect.sh: builds one commit in the clone, and grades the user's present script with it.
# shellcheck source=mk/goal/init/lanes.sh
. "$WASTGATE_HOME/mk/goal/init/lanes.sh"

# The last check's scripts that a report could have called so.
scripts_called() {
	[[ ! -e last-suite ]] || wanted=$1 awk -F'\t' '$1 == "script" {
		family = $3; identity = $4; file = $5; path = $6
		if (ENVIRON["wanted"] == identity || ENVIRON["wanted"] == file || ENVIRON["wanted"] == path)
			print family == "stress" ? ENVIRON["PWD"] "/" path : path
	}' last-suite
}

# own_builds_of NAMES: the settings that name a build of those engines.
own_builds_of() {
	local names adapter
	read -ra names <<<"$1"
	while read -r adapter; do
		read_needs "$adapter"
		[[ ! $own_build ]] || echo "$own_build"
	done < <(adapters_of "${names[@]}")
}

# Takes up the settings of the last check, as `explain` does, with the script as the whole suite.
take_settings() {
	local name found=() of_oracles
	if [[ -d $OUT/work ]]; then
		cd -- "$OUT/work" || return
		recall_settings
		[[ -f $start/$file ]] || mapfile -t found < <(scripts_called "$file")
		cd -- "$start" || return
	fi
	((${#found[@]} <= 1)) || refuse "$file is ambiguous; it could be: ${found[*]}"
	[[ ! ${found-} ]] || printf -v file %b "${found[0]}"
	[[ -f $file ]] || refuse "there is no script $file"
	# It is graded where it lies, since it may be a module, or name one by a relative path.
	[[ $file == /* ]] && script=$file || script=$start/$file

	# A relative path resolves in the clone, but for these, which are no part of the compiler.
	[[ ! ${ADAPTERS-} ]] || ADAPTERS=$(realpath -- "$ADAPTERS")
	mapfile -t of_oracles < <(own_builds_of "${ORACLE-}" | grep -vxFf <(own_builds_of "${SUT-}"))
	for name in WAT2WASM WASM_TOOLS WASM_VALIDATE WASM2WAT SPECTEST_INTERP CLANG LLD QEMU WASTGATE_CACHE "${of_oracles[@]}"; do
		[[ ${!name-} != [!/~]*/* ]] || export "$name=$start/${!name}"
	done
}

make_clone() {
	local origin
	origin=$(git remote get-url origin 2>/dev/null) || origin=$top
	git clone --quiet --shared --no-checkout -- "$(git rev-parse --git-common-dir)" "$clone"
	# shellcheck disable=SC2046
	unset $(git rev-parse --local-env-vars)
	git -C "$clone" fetch --quiet origin "$bad"
	git -C "$clone" remote set-url origin "$origin" # Submodules may be named relative to it.
}

# Checks out the commit, and those of its submodules that the user has checked out, from their copies.
check_out() (
	local key path
	cd -- "$clone" && git checkout --quiet --force --detach "$1" || exit
	while IFS= read -r key && IFS= read -rd '' path; do
		[[ -e $top/$path/.git ]] || continue
		git config "${key%.path}.url" "$top/$path" &&
			git -c protocol.file.allow=always submodule update --init --force --recursive -- "$path" </dev/null || exit
	done < <(git config --file .gitmodules --null --get-regexp '^submodule\..*\.path$')
)

# Our settings stay out of the build, where names such as TARGET and OUT mean something else.
run_build() (
	local name
	cd -- "$place" || exit
	for name in $(<"$WASTGATE_HOME/mk/front/setting-names") $WASTGATE_TYPED MAKE{FLAGS,LEVEL,OVERRIDES} MFLAGS; do
		[[ $name == *.* ]] || unset "$name"
	done
	bash -c "$build" </dev/null
)

run_check() (
	cd -- "$place" && rm -f wastgate.mk "$scratch/out/verdicts.tsv" || exit
	[[ ! -e $start/wastgate.mk ]] || cp -- "$start/wastgate.mk" .
	unset SUITE_FILE SHARD HOSTS BASELINE_IS_NAMED CHECKS_EXPECTATIONS GITHUB_ACTIONS
	OUT=$scratch/out BASELINE=$scratch/no-baseline SUITE='' WASTGATE_PATHS=1 WASTGATE_PATH_0=$script \
		bash "$WASTGATE_HOME/mk/front/front.sh" check </dev/null
)

# try COMMIT: writes `LANE STATE` to the file `states` for each lane, the worst first. If it cannot,
# it fails, and sets `trouble`.
try() {
	local status=0
	trouble='cannot be checked out' && check_out "$1" &>"$scratch/log" || return
	trouble='does not build' && run_build &>"$scratch/log" || return
	trouble='cannot be graded'
	run_check &>"$scratch/log" || status=$?
	[[ -e $scratch/out/verdicts.tsv ]] || return
	jq -Rnr --arg line "$line" -f "$WASTGATE_HOME/mk/goal/bisect/states.jq" <"$scratch/out/verdicts.tsv" >"$scratch/states"
	# A run in which nothing executed is not valid, but what it says was declined is true.
	((status <= 1)) || ! grep -qE ' (pass|fail)$' "$scratch/states"
}

state_in() {
	awk -v lane="$1" '$1 == lane { print $2 }' "$scratch/states"
}
