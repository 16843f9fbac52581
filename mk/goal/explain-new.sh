#!/bin/bash
# Explains one new failure of each of the last check's first few causes, into OUT/explained.
set -euo pipefail
# shellcheck source=mk/front/out.sh
. "$WASTGATE_HOME/mk/front/out.sh"
[[ -e $OUT/report.json && -e $OUT/.wastgate ]] || { echo "wastgate: $OUT holds no report" >&2 && exit 2; }
in_work() { (cd -- "$OUT/work" && LC_ALL=C "$@"); }
START=$PWD in_work claim_for_scripts explained || exit 2
claimed=(explained)
trap 'in_work record_outputs' EXIT
mkdir -- "$OUT/explained"
number=0
jq -r '[.changes[]? | select(.red) | .places[0] | select(.verdict == "fail") | "\(.path):\(.line)"]
	| reduce .[] as $place ([]; . + ([$place] - .)) | .[:3][]' <"$OUT/report.json" | while IFS= read -r place; do
	printf -v AT %b "$place"
	name=$OUT/explained/$((++number))
	AT=$AT WASTGATE_TYPED+=' AT' bash "$WASTGATE_HOME/mk/front/front.sh" explain >"$name.txt" </dev/null
	cp -- "$OUT/repro.wast" "$name.wast"
	echo "Wrote $name.txt and $name.wast"
done
