#!/bin/bash
# usage: javascript.sh HOME
# Checks the JavaScript with eslint and tsc, which npm installs into the cache. Both look
# for their packages above the files that they check, so those are copied there.
set -euo pipefail
linters=$WASTGATE_CACHE/javascript-linters
mkdir -p "$linters"
if ! cmp -s "$1/mk/goal/lint/package.json" "$linters/installed"; then
	cp "$1/mk/goal/lint/package.json" "$linters"
	npm install --prefix "$linters" --silent --no-audit --no-fund --ignore-scripts
	cp "$linters"/{package.json,installed}
fi

copy=$(mktemp -d -p "$linters")
trap 'rm -rf "$copy"' EXIT
(cd "$1" && find mk tools -name '*.[cm]js' -exec cp --parents -t "$copy" {} +)
# A page's scripts are one program, in the order in which its template includes them.
for page in "$1"/mk/report/page/*.html; do
	(cd "${page%/*}" && sed -n 's/^INCLUDE \(.*\.js\)$/\1/p' "${page##*/}" | xargs cat) >"$copy/${page##*/}.js"
done
cd "$copy"
mapfile -t programs < <(find mk/sut tools -name '*.[cm]js')
../node_modules/.bin/eslint --config mk/goal/lint/eslint.config.mjs --max-warnings 0 "${programs[@]}" ./*.html.js
../node_modules/.bin/tsc --checkJs --allowJs --noEmit --strict --skipLibCheck --module nodenext \
	--lib esnext,dom --types node "${programs[@]}"
for page in ./*.html.js; do
	../node_modules/.bin/tsc --checkJs --allowJs --noEmit --strict false --skipLibCheck --target esnext --lib esnext,dom "$page"
done
