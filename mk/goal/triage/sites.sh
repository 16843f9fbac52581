# shellcheck shell=bash disable=SC2154
# Where else a lane's findings are tried: in the run's other lanes, on its engine's other tiers, and on
# the RELEASES that the user names. `sites/list` gets failure-group's record for each. The last two have
# a working folder of their own, in which Make sets up that one lane.

# add_site LANE KIND NAME SETTING...: false if Make cannot, and then sites/log says why.
add_site() {
	local work=sites/$1.$3 link
	mkdir -p "$work/lanes" && : >"$work/script-names"
	for link in home bin adapters; do
		rm -f "$work/$link"
		[[ ! -e $link ]] || ln -s "../../$link" "$work/$link"
	done
	env TARGET="${targets[$1]}" "${@:4}" WASTGATE_TYPED="${4%%=*}" WASTGATE_RECALLED="$WASTGATE_TYPED ${WASTGATE_RECALLED-}" \
		WASTGATE_UNCLAIMED= ON_TERMINAL= make -C "$work" --no-print-directory -j"$JOBS" -f home/mk/goal/triage/cases.mk lanes-ready \
		&>sites/log || return
	# shellcheck source=/dev/null
	(. "$work/lanes/cases.sh" && printf '%s\t' "${@:1:3}" "$work" "${lanes[0]}" && echo "${lane_keys[${lanes[0]}]}") >>sites/list
}

# A release is for each lane whose compiler has one of that name in the cache.
add_release() {
	local lane is_used=''
	for lane in "${lanes[@]}"; do
		local installer=${installers[$lane]}
		[[ $installer && -d $WASTGATE_CACHE/$installer-$1 ]] || continue
		local variable=${installer^^}_VERSION
		add_site "$lane" release "$1" "${variable//-/_}=$1" "SUT=${suts[$lane]}" || {
			echo "wastgate: $lane cannot be set up with release $1:" && sed -E '/^make.*: \*\*\* \[/d; s/^[^ ]+: \*\*\* //' sites/log
			return 1
		} >&2
		is_used=yes
	done
	[[ $is_used ]] && return
	echo "wastgate: RELEASES names $1, but no compiler of this run has that release in $WASTGATE_CACHE; install it first" >&2
	return 1
}

start_sites() {
	local lane other release releases
	mkdir -p sites
	for lane in "${lanes[@]}"; do
		for other in "${lanes[@]}"; do
			local kind=lane name=$other
			[[ ${targets[$other]} != "${targets[$lane]}" || " ${tiers[$lane]} " != *" ${suts[$other]} "* ]] || kind=tier name=${suts[$other]}
			[[ $other == "$lane" ]] || printf '%s\t%s\t%s\t.\t%s\t%s\n' "$lane" $kind "$name" "$other" "${lane_keys[$other]}"
		done
	done >sites/list
	mapfile -t releases < <(tr -s ' \t' '\n' <<<"${RELEASES-}" | sed '/^$/d' | sort -uV)
	for release in "${releases[@]}"; do
		[[ $release =~ ^[[:alnum:]][[:alnum:]._+-]*$ ]] || { echo "wastgate: RELEASES must name versions, such as 0.58.0" >&2 && return 1; }
		add_release "$release" || return
	done
}

# An old release may lack a tier, which is then passed over.
add_tiers() {
	local lane tier
	for lane in "${lanes[@]}"; do
		for tier in ${tiers[$lane]}; do
			[[ " ${lanes[*]} " == *" $tier-${targets[$lane]} "* ]] || add_site "$lane" tier "$tier" "SUT=$tier" || true
		done
	done
}
