# shellcheck shell=bash
# For front.sh. Finds the scripts that the settings name, and copies each to a folder with a safe name.
find_names() {
	local i name
	if [[ -e ${SUITE-} ]]; then names=("$SUITE"); else read -rd '' -a names <<<"${SUITE-}" || true; fi
	for ((i = 0; i < ${WASTGATE_PATHS-0}; i++)); do
		name=WASTGATE_PATH_$i && names+=("${!name}")
	done
}

# is_named SUITE, in the user's folder.
is_named() {
	[[ " ${names[*]} " == *" $1 "* ]] ||
		{ [[ -f ${SUITE_FILE-} ]] && tr '\r' '\n' <"$SUITE_FILE" | grep -aE $'^(\xef\xbb\xbf)?\\s*'"$1\\s*\$" >/dev/null; }
}

copy_scripts() {
	local lock=${TESTSUITE_LOCK:-external/testsuite.lock}
	[[ -e $lock || ${TESTSUITE_LOCK-} ]] || lock=$WASTGATE_HOME/$lock
	if is_named official && ! compgen -G "$TESTSUITE/*.wast" >/dev/null; then
		git submodule update --init -- "$TESTSUITE" &>"$work/submodule.log" </dev/null || true
	fi
	"$work/bin/suite-gather" --to "$work/scripts" --names "$work/script-names" \
		--control "$WASTGATE_HOME/mk/source/control.wast" --corpus "$WASTGATE_HOME/corpus/wast" \
		--programs "$work/programs" "$@" --stress "$work/stress" --official "$TESTSUITE" --lock "$lock" \
		--list "${SUITE_FILE-}" --shard "${SHARD:-1/1}" -- "${names[@]}" >"$work/suite"
}

keep_programs() {
	local name file
	claim_for_scripts programs 2>problems || refuse
	mkdir ../programs
	while read -r name; do
		{ read -r _ && read -r file; } <"programs/$name/names"
		cp "programs/$name/generated.wast" "../programs/$file"
	done <program-names
}

work=$PWD
cd -- "$START" || exit 2
find_names
is_named stress && wants_stress=yes || wants_stress=''
cd -- "$work" || exit 2
[[ ! $wants_stress ]] || inner_make source/stress.mk stress || stop_early
(cd -- "$START" && copy_scripts) 2>problems || refuse

# A module's script is left in OUT too, for the user to keep or edit.
if [[ -s program-names ]]; then
	inner_make source/programs.mk programs || stop_early
	(cd -- "$START" && copy_scripts --generated) 2>problems || refuse
	# shellcheck disable=SC2154
	[[ $goal_file != goal/check.mk ]] || keep_programs
fi

# Marks the scripts whose reach is measured, in a folder that other hosts are sent too.
[[ ! -e lanes/programs ]] || rm -r lanes/programs
while read -r name; do
	[[ -d lanes/programs ]] || mkdir -p lanes/programs
	: >"lanes/programs/$name"
done < <(exec awk -F'\t' '$1 == "script" && $8 != "script" { print $2 }' suite)
