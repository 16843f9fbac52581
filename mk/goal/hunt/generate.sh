# shellcheck shell=bash
# usage: . generate.sh NAME
# Writes that batch of hunt/batches, with the oracle's results, as scripts/NAME/script.wast.
read -r _ lane first count < <(grep -m 1 "^$1"$'\t' hunt/batches)
mapfile -t avoided < <(sed -n "s/^$lane\t//p" hunt/avoided)
# shellcheck source=/dev/null
. lanes/answer.sh
switching=()
# shellcheck disable=SC2154
[[ ${SWITCHES-} == 0 ]] || switching=(--switches "lanes/$lane.switches" --engine "${engine_of[$lane]}")
[[ ! -e hunt/$lane.cures ]] || switching+=(--cures "hunt/$lane.cures")
mkdir -p "scripts/$1" "hunt/$1"
bin/hunt-gen --seed "$SEED" --first "$first" --count "$count" --lessons "hunt/$lane.lessons" \
	--proposals "hunt/$lane.proposals" --uses "scripts/$1/uses" "${switching[@]}" "${avoided[@]}" >"hunt/$1/script.wast"
WASTGATE_LANE=$lane bash home/mk/source/expect.sh "hunt/$1" --or-bare >"hunt/$1/answered"
mv "hunt/$1/answers" "scripts/$1"
mv "hunt/$1/answered" "scripts/$1/script.wast"
rm -r "hunt/$1"
