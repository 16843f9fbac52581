#!/bin/bash
# usage: hide-private.sh OUT
# Anyone can read a public repository's artifacts. So this takes away the findings that may be security
# matters, and if PASSPHRASE is set, leaves them encrypted as OUT/private-findings.tar.gpg.
set -euo pipefail
[[ -d $1 ]] || exit 0
cd -- "$1"
folders=()
for folder in {,work/unfinished/*/}findings/{,earlier/}private; do
	[[ ! -d $folder ]] || folders+=("$folder")
done
((${#folders[@]})) || exit 0

if [[ ${PASSPHRASE-} ]]; then
	tar -c "${folders[@]}" | gpg --batch --yes --quiet --symmetric --passphrase-fd 3 -o private-findings.tar.gpg 3<<<"$PASSPHRASE"
	echo 'The private findings are in the artifact. To read them: gpg -d private-findings.tar.gpg | tar -x'
else
	echo '::warning::A finding may be a security matter, and is left out of the artifact. To get the next one' \
		'encrypted, set the secret WASTGATE_PASSPHRASE. Or hunt on a machine of your own.'
fi
rm -r "${folders[@]}"
