# shellcheck shell=bash disable=SC2154,SC2034
# For front.sh: the whole of `adopt`. It copies findings into the suite, and lists their failures in the
# baselines. Only the copies are graded, so the reason excuses nothing else that is red.
[[ ${REASON-} =~ [^[:space:]] ]] || refuse 'adopt needs REASON="why these bugs are accepted for now"'
[[ -e findings-settings ]] || refuse "$OUT holds no findings to adopt; run a hunt or a triage first"

# Sets `chosen` to the scripts that the user has named, or else to those of the new findings.
choose_scripts() {
	local i name names
	chosen=()
	for ((i = 0; i < ${WASTGATE_PATHS:-0}; i++)); do
		name=WASTGATE_PATH_$i && chosen+=("${!name}")
	done
	((${#chosen[@]} == 0)) || return 0
	mapfile -t names < <(awk -F'\t' '$5 == "new" { print $1 " " $12 }' ../findings.tsv | xargs -rn 1)
	for name in "${names[@]}"; do
		if [[ $name == private/* ]]; then
			echo "Left out $OUT/findings/$name, which may be a security matter. To adopt it even so, name it."
		else
			chosen+=("$OUT/findings/$name")
		fi
	done
}

# In the user's folder: prints the folders that the suite names, each ended by a NUL.
folders_of_suite() {
	local i name names
	if [[ -d ${SUITE-} ]]; then names=("$SUITE"); else read -rd '' -a names <<<"${SUITE-}" || true; fi
	for ((i = 0; i < ${WASTGATE_PATHS:-0}; i++)); do
		name=WASTGATE_PATH_$i && names+=("${!name}")
	done
	for name in "${names[@]}"; do
		[[ ! -d $name || $name =~ ^(corpus|official|stress)$ ]] || printf '%s\0' "$name"
	done
}

# copy_in SCRIPT: adds its place in INTO to `copies`. Another script of that name stays as it is.
copy_in() {
	local stem=${1##*/} number=1
	stem=${INTO%/}/${stem%.wast}
	local copy=$stem.wast
	while [[ -e $copy || -L $copy ]] && ! cmp -s -- "$1" "$copy"; do copy=$stem-$((++number)).wast; done
	[[ -e $copy ]] || cp -- "$1" "$copy" || return
	copies+=("$copy")
	echo "Adopted $copy"
}

copy_all() {
	local script
	for script in "${chosen[@]}"; do
		[[ -f $script && $script == *.wast ]] || { echo "wastgate: $script is not a .wast script" >&2 && return 1; }
	done
	mkdir -p -- "$INTO" || return
	for script in "${chosen[@]}"; do
		copy_in "$script" || return
	done
}

# The gate refuses a whole run in which no assertion is judged, as when each copy crashes the compiler.
# It asks no such proof of a shard.
list_copies() {
	for SHARD in 1/2 2/2; do
		gather_suite
		ACCEPT=$REASON inner_make goal/adopt.mk baseline-update >log || stop_early
		[[ $(<status) == 0 ]] || { cat log >&2 && exit 2; }
	done
}

choose_scripts
((${#chosen[@]})) || { echo 'There is no new finding to adopt.' && exit 0; }

# A working folder of its own leaves the reports of the last check as they are.
mkdir -p adopting/work/{lanes,made}
ln -sfn ../../home adopting/work/home && ln -sfn ../../bin adopting/work/bin
cp findings-settings adopting/work/last-settings
cd adopting/work || exit 2
work=$PWD into=${INTO-}
unset "${!WASTGATE_PATH@}"
recall_settings

cd -- "$START" || exit 2
mapfile -d '' folders < <(folders_of_suite)
INTO=${into:-${folders-}}
[[ $INTO ]] || { echo 'wastgate: the suite has no folder of your own, so adopt needs INTO=FOLDER' >&2 && exit 2; }
copies=()
copy_all || exit 2
advice="A hunt or a check knows them only if SUITE has $INTO."
for folder in "${folders[@]}"; do
	[[ $(realpath -- "$INTO")/ != "$(realpath -- "$folder")"/* ]] || advice=''
done
cd -- "$work" || exit 2

export SUITE='' SUITE_FILE='' SHARD='' SHARDS='' WASTGATE_PATHS=${#copies[@]}
for i in "${!copies[@]}"; do
	export "WASTGATE_PATH_$i=${copies[i]}"
done
list_copies
echo "Their failures are listed in $BASELINE."
[[ ! $advice ]] || echo "$advice"
exit 0
