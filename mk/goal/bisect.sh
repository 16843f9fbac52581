#!/bin/bash
# Finds the commit of the user's compiler that broke the directive AT, and prints it last.
# It builds and grades in a clone of its own, so the user's checkout and reports stay as they are.
set -euo pipefail
# shellcheck source=mk/front/make.sh
. "$WASTGATE_HOME/mk/front/make.sh"

refuse() {
	echo "wastgate: $*" >&2
	exit 2
}

[[ ${AT-} =~ ^(.+):([0-9]+):?$ && ${GOOD-} && ${BUILD-} ]] ||
	refuse 'bisect needs AT=FILE:LINE, GOOD=COMMIT and BUILD="the command that builds the compiler"'
file=${BASH_REMATCH[1]} line=$((10#${BASH_REMATCH[2]})) build=$BUILD start=$PWD BAD=${BAD:-HEAD}

top=$(git rev-parse --show-toplevel) || refuse "run bisect in your compiler's repository"
bad=$(git rev-parse --verify --quiet --end-of-options "$BAD^{commit}") || refuse "BAD=$BAD is not a commit"
good=$(git rev-parse --verify --quiet --end-of-options "$GOOD^{commit}") || refuse "GOOD=$GOOD is not a commit"
# A release is often tagged on a branch of its own. The search then starts where that branch left.
good=$(git merge-base "$good" "$bad") && [[ $good != "$bad" ]] || refuse "GOOD=$GOOD does not come before $BAD"

scratch=$(mktemp -d)
trap 'status=$?; chmod -R u+w "$scratch"; rm -rf "$scratch"; exit $((status ? 2 : 0))' EXIT
clone=$scratch/${top##*/} place=$scratch/${top##*/}/$(git rev-parse --show-prefix)
# shellcheck source=mk/goal/bisect/try.sh
. "$WASTGATE_HOME/mk/goal/bisect/try.sh"
take_settings
make_clone

describe() {
	git -C "$clone" log --no-walk --format='%h %s' "$@"
}

# must_try COMMIT: both ends of the search must have an answer.
must_try() {
	try "$1" && return
	tail -n 20 "$scratch/log" >&2
	refuse "$(describe "$1"): $trouble"
}

must_try "$bad"
cp "$scratch/states" "$scratch/bad-states"
[[ -s $scratch/states ]] || refuse "no directive starts at $file:$line"
grep -qv ' pass$' "$scratch/states" ||
	refuse "$file:$line passes at $BAD. Changes that are not committed are not tried"
must_try "$good"

# Of the lanes in which it got worse, the search follows the worst.
lane=''
while read -r name broken; do
	working=$(state_in "$name")
	[[ ! $working || $working == "$broken" || $broken == pass ]] || { lane=$name && break; }
done <"$scratch/bad-states"
[[ $lane ]] || refuse "$file:$line ends in the same way at $(describe "$good"). Choose an older GOOD," \
	"and see that the last check's settings name the compiler that BUILD makes, by a relative path"
echo "In $lane, $file:$line goes from $working to $broken."

state_at() {
	if try "$1"; then state_in "$lane"; else echo "$trouble"; fi
}

suspects() {
	git -C "$clone" rev-list refs/bisect/bad --not --glob='refs/bisect/good-*'
}

git -C "$clone" bisect start --no-checkout "$bad" "$good" -- >/dev/null
while (($(suspects | wc -l) > 1)); do
	commit=$(git -C "$clone" rev-parse BISECT_HEAD)
	# Any third ending hides whether the bug is there, and to guess could blame the wrong commit.
	state=$(state_at "$commit")
	case $state in
	"$broken") mark=bad ;;
	"$working" | pass) mark=good ;;
	*) mark=skip ;;
	esac
	printf '  %-4s  %s (%s)\n' $mark "$(describe "$commit")" "$state"
	git -C "$clone" bisect $mark "$commit" >/dev/null || break
done

mapfile -t commits < <(suspects)
((${#commits[@]} == 1)) ||
	refuse "commits had to be skipped, so it is one of these:"$'\n'"$(describe "${commits[@]}")"

# states_afresh COMMIT: each way in which it ends in three runs, after a build from a clean tree.
states_afresh() {
	git -C "$clone" clean -qffdx
	for _ in 1 2 3; do
		rm -rf "$scratch/out/work/scripts"
		state_at "$1"
	done | sort -u
}

# One wrong mark, from a bug that comes and goes or from a stale build, leads to an innocent commit.
unsteady() {
	refuse "the search ended at $(describe "${commits[0]}"), but $file:$line does not always end in the" \
		"same way. Tried again, $(describe "$1") gives: ${2//$'\n'/, }"
}

echo "Trying that commit and its parents again."
states=$(states_afresh "${commits[0]}")
[[ $states == "$broken" ]] || unsteady "${commits[0]}" "$states"
has_good_parent=''
for parent in $(git -C "$clone" rev-parse "${commits[0]}^@"); do
	states=$(states_afresh "$parent")
	[[ $states != "$broken" && $states != *$'\n'* ]] || unsteady "$parent" "$states"
	[[ $states != "$working" && $states != pass ]] || has_good_parent=yes
done
[[ $has_good_parent ]] || unsteady "${parent:-${commits[0]}}" "$states"
echo "It broke in:"
git -C "$clone" log -1 --format='%H %s' "${commits[0]}"
