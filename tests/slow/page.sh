# shellcheck shell=bash
# report.html in headless Chromium.

# render [FILTERS]: leaves the page as the browser has built it in ./page, without its scripts.
render() {
	local as_root=()
	((EUID != 0)) || as_root=(--no-sandbox)
	timeout 120 chromium --headless "${as_root[@]}" --disable-gpu --disable-quic --no-first-run --disable-background-networking \
		--disable-component-update --disable-sync --user-data-dir="$PWD/profile" --dump-dom "file://$PWD/out/report.html#${1-}" 2>/dev/null |
		sed '/<script id="data"/,$d' >page
}

test_hostile_text_stays_text_in_the_page() {
	# shellcheck source=tests/support/hostile.sh
	. "$ROOT/tests/support/hostile.sh"
	grade_hostile_text
	render
	holds page '<title>wastgate: The gate does not hold</title>'
	holds page '&lt;/script&gt;&lt;img src=x'
	holds page '&lt;!-- &lt;script&gt;]]&gt; ::error::z \xff'
	lacks page '<img'
}

test_filters_find_one_assertion_among_six_lanes_of_sixty_thousand() {
	write_sums a.wast && wrap_wasm2c "$BREAK_ADD"
	grade 1 check a.wast WASM2C=./compiler SHARD=1/1

	# The same run, as if it had six lanes and a longer script.
	awk -F'\t' -v OFS='\t' '
		$1 == "lane" { for (i = 1; i <= 6; i++) print "lane", "lane" i, $3; next }
		$1 == "tool" { next }
		$1 == "verdicts" { name = $3; count = 0; next }
		$1 ~ /^[0-9]/ { rows[++count] = $0; next }
		$1 != "end" { print; next }
		{ for (i = 1; i <= 6; i++) {
			print "verdicts", "lane" i, name
			for (k = 1; k <= count; k++) print rows[k]
			for (k = 0; name != "control" && k < 60000; k++) { $0 = rows[1]; $1 = 100 + k; $7 = "f" k % 500; print }
			print "end", count + k
		} }' out/shard.tsv >large && mkdir shard && mv large shard/shard.tsv
	exits 1 wastgate merge SHARDS=shard

	found() { render "$1" && grep -oP '<output>\K[^<]*' page; }
	equal "$(found '')" '360,036 found'
	equal "$(grep -o '<tr>' page | wc -l | awk '{ print $1 < 300 }') $(grep -o 'class="bar"' page | wc -l)" '1 6'
	equal "$(found 'verdict=fail')" '6 found'
	equal "$(found 'search=F499&lane=lane2')" '120 found'
	equal "$(found 'search=a.wast:4&lane=lane6')" '1 found'
	holds page 'miscompile: expected i32:5'
}
