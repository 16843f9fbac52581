#!/bin/bash
# usage: layout.sh TOOLS
# Checks which folder of TOOLS includes which, and that no headers include each other in a circle.
set -euo pipefail
cd "$1"

# Each library may use those before it.
libraries=(base silicon wasm record script wrapper session oracle)

may_include() {
	local from=$1 to=$2 library
	[[ ${from%/*} != "${to%/*}" ]] || return 0
	if [[ $from == lib/* ]]; then
		for library in "${libraries[@]}"; do
			[[ $to != "lib/$library/"* ]] || return 0
			[[ $from != "lib/$library/"* ]] || break
		done
		return 1
	fi
	# A filter's own files are for it alone. What a group's filters share is in a folder with no hyphen.
	[[ $to == lib/* || (${to%%/*} == "${from%%/*}" && ${to%/*} != *-*) ]]
}

includes=$(grep -r --include='*.[chS]' '^#include ".*/.*"' -- * | sed 's/:#include "\([^"]*\)".*/ \1/')
status=0
while read -r from to; do
	may_include "$from" "$to" || { echo "tools/$from may not include $to" >&2 && status=1; }
done <<<"$includes"

# A file and its header count as one.
sed -E 's/\.[chS]( |$)/\1/g' <<<"$includes" | tsort >/dev/null || status=1
exit $status
