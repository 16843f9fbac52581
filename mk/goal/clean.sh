#!/bin/bash
# Removes what wastgate has made in OUT, and nothing else.
set -euo pipefail
shopt -s nullglob
# shellcheck source=mk/front/out.sh
. "$WASTGATE_HOME/mk/front/out.sh"
export LC_ALL=C

# The ledger has the digest of each file that a hunt or a triage wrote.
remove_findings() {
	local digest name
	[[ -e work/findings-ledger && ! -L findings ]] || return 0
	while IFS=$'\t' read -r digest _ name; do
		[[ ! -f findings/$name || -L findings/$name || $(sha256sum <"findings/$name") != "$digest "* ]] || rm "findings/$name"
	done <work/findings-ledger
	rmdir findings/{earlier/,}{private/,}{unsorted,} 2>/dev/null || true
}

[[ -e $OUT/.wastgate ]] || exit 0
(
	cd -P -- "$OUT" && lock_out
	for name in work/made/*; do
		name=${name##*/}
		! (cd work && is_ours "$name") || rm -rf -- "$name"
	done
	remove_findings
	rm -rf -- "${always_ours[@]}" ./*.badge.svg && rm .wastgate
	rmdir bin 2>/dev/null || true
)
rmdir -- "$OUT" 2>/dev/null || true
