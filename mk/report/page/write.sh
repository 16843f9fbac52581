# shellcheck shell=bash
# Puts a page together as one file. Both functions run in OUT/work.

# write_page NAME DATA: prints the template NAME.html. In it, a line `INCLUDE FILE` becomes that file, a line
# `DATA` becomes the JSON in DATA, and a line `ROWS` becomes the standard input, compressed.
write_page() {
	local lines line
	mapfile -t lines <"home/mk/report/page/$1.html"
	for line in "${lines[@]}"; do
		case $line in
		'INCLUDE '*) printf '%s\n' "$(<"home/mk/report/page/${line#* }")" ;;
		# With no '<' in it, JSON cannot end the element that holds it.
		DATA) sed 's/</\\u003c/g' "$2" ;;
		ROWS) gzip -4n | base64 -w 0 && echo ;;
		*) printf '%s\n' "$line" ;;
		esac
	done
}

# describe_findings FOLDER: prints its findings.tsv as JSON, with each finding's script and text.
# A page may be published, so those of a private finding are never read.
describe_findings() {
	local name file files=()
	[[ -e $1/findings.tsv ]] || { echo '[]' && return; }
	while IFS=$'\t' read -r name _; do
		for file in "$name" "${name%.wast}.md"; do
			[[ $name == private/* ]] || files+=(--rawfile "$file" "$1/findings/$file")
		done
	done <"$1/findings.tsv"
	jq -Rn "${files[@]}" -f home/mk/report/findings.jq "$1/findings.tsv"
}
