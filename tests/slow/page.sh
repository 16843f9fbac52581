# shellcheck shell=bash disable=SC2016
# report.html and hunt.html in headless Chromium.
needs TEST_CACHE
# shellcheck source=tests/support/page.sh
. "$ROOT/tests/support/page.sh"

# Two lanes, of which the second is the worse, with seven reasons for declines and a module that cannot be assembled.
red_run() {
	write_sums sums.wast
	local i k
	for i in {1..7}; do
		echo "(module (func (export \"lack$i\") (result i32) (i32.const $i)))"
		for ((k = 0; k < i; k++)); do echo "(assert_return (invoke \"lack$i\") (i32.const $i))"; done
	done >>sums.wast
	printf '%s\n' '(assert_invalid (module (func (result i32))) "type mismatch")' '(assert_malformed (module quote "(") "")' \
		'(module (func (export "f") (i32.unheard_of)))' '(assert_return (invoke "f"))' >>sums.wast
	wrap_wasm2c "$BREAK_ADD; [[ \$PWD != *x86_64* ]] || $BREAK_MUL"'
		lack=$(grep -om 1 "lack[0-9]" "$c" | tr 0-9 a-j | sed 1q) && [[ $lack ]] && echo "no $lack" >&2 && exit 1; true'
	grade 1 check sums.wast WASM2C=./compiler 'TARGET=aarch64 x86_64' "$@"
}

test_a_red_page_splits_what_is_red_and_its_commands_work_as_printed() {
	red_run OUT='my out'
	local page='my out/report.html'
	page_says "$page" -- '3 New miscompiles|4 Your tests that never ran the assembler cannot read it' true 'What is red' '7 found' 7 <<-'END'
		const seen = [text(".tiles a"), text("header p").includes("The worst lane is wasm2c-x86_64"), text("#changes h2")];
		await click("#changes p a");
		return [...seen, text("output"), all("#rows .tag").length];
	END
	run_printed 0 explain "$page"
	holds stdout 'miscompile: expected i32:5'
	run_printed 0 baseline-update "$page"
	page_says "$page" -- 'The gate holds' true 0 'fail, known|fail, known|fail, known' <<-'END'
		const seen = [text("h1"), text("header p").includes("3 failures are known"), all("#changes").length];
		await search("fail");
		return [...seen, text("#rows .chip")];
	END

	sed -i '5s/2))$/3))/' sums.wast
	grade 1 check sums.wast WASM2C=./compiler 'TARGET=aarch64 x86_64' OUT='my out'
	page_says "$page" -- 'Changes from the baseline' <<<'return text("#changes h2")'
	run_printed 0 'baseline-update ACCEPT' "$page"
	holds baseline/*x86_64.tsv reason
}

test_a_green_or_invalid_page_calls_nothing_new_and_a_refused_link_is_no_look() {
	write_sums a.wast && echo '(assert_unlinkable (module (import "spectest" "absent" (func))) "unknown import")' >>a.wast
	exits 0 wastgate check a.wast SUT=v8 TARGET=x86_64 "NODE=$TEST_CACHE/nodejs-26.10.0/bin/node"
	read_page
	holds page 'by refusing to link a module'
	for text in 'is new' None 'looks at memory'; do lacks page "$text"; done
	equal "$(jq -c '[.looks, .refused_links]' out/report.json)" '[0,1]'

	echo '(module' >b.wast
	grade 2 check a.wast b.wast
	read_page
	for text in 'The run is not valid' 'b.wast:1:1' 'Mend what is named above' 'these figures prove nothing'; do holds page "$text"; done
	for text in 'is new' None baseline-update; do lacks page "$text"; done
}

test_each_link_opens_the_rows_that_it_counts_and_a_search_looks_everywhere() {
	red_run
	page_says -- 'all counts agree' '7 found' '2 found' 'fail|fail' 'fail' '2 found' '2 found' '2 found' '4 found' '2 found' '3 found' '0 found' <<-'END'
		const wrong = [];
		for (const link of all("#totals a")) {
		  await click(link);
		  if (text("output") !== `${link.textContent} found`) wrong.push(link.href);
		  await click("#back");
		}
		await click("#causes a");
		const seen = [wrong.join() || "all counts agree", text("output"), await search("sums:4")];
		for (const target of [".bar .fail", "#map th a"]) {
		  await click("#back");
		  await click(target);
		  seen.push(text(target === "#map th a" ? "#rows tr:first-child .chip" : "#rows .chip"));
		}
		for (const words of ["41", "sums.wast:4:", "sums.wast:6: wasm2c-x86_64: miscompile", '"add"', 'assert_return "mul"', "fail", "ums:4"])
		  seen.push(await search(words));
		return seen;
	END
}

test_the_keyboard_reaches_the_results_and_their_commands_and_nothing_hides_the_focus() {
	red_run
	page_says out/report.html 1200x400 -- 6 'wastgate explain AT=sums.wast:4' 'Directives 3 found' true 0 <<-'END'
		await search("fail");
		let presses = 0;
		for (; !document.activeElement.closest("#rows tbody") && presses < 20; presses++) await press("Tab");
		await press("Enter");
		const seen = [presses, await navigator.clipboard.readText()];
		await search("fail");
		await press("Enter");
		seen.push(document.activeElement.innerText);

		await click("#back");
		const link = all("#totals a")[0];
		await click(link);
		await click("#back");
		seen.push(document.activeElement === link);
		let hidden = 0;
		for (let count = 0; count < 15; count++) {
		  await press("Tab", { shift: true });
		  hidden += document.activeElement.getBoundingClientRect().top < all("form")[0].getBoundingClientRect().bottom;
		}
		return [...seen, hidden];
	END
}

# The script for a page, which prints what sticks out of the screen, scrolls by itself, or has a contrast under 4.5.
readonly FLAWS='
	const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
	const behind = (element) => {
	  const [r, g, b, alpha = 1] = channels(getComputedStyle(element).backgroundColor);
	  return alpha === 1 ? [r, g, b] : behind(element.parentElement).map((under, i) => under * (1 - alpha) + [r, g, b][i] * alpha);
	};
	const light = (colour) => 0.05 + [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => sum + weight * ((colour[i] / 255 + 0.055) / 1.055) ** 2.4, 0);
	const isFaint = (element, part) => Math.abs(Math.log(light(channels(getComputedStyle(element, part).color)) / light(behind(element)))) < Math.log(4.5);
	const flaws = () => all("body *").filter((each) => each.getBoundingClientRect().right > innerWidth || /auto|scroll/.test(getComputedStyle(each).overflowY) ||
	  ([...each.childNodes].some((node) => node.data?.trim()) && isFaint(each)) || (each.placeholder && isFaint(each, "::placeholder")) ||
	  (each.matches("td:has(.text), td.text") && each.clientWidth < 120)).map((each) => each.outerHTML.slice(0, 80));
	for (const details of document.querySelectorAll("details")) details.open = true;
	await settle();
	const found = flaws();
	if (all("form").length) await search("w");
	return [...found, ...flaws(), "no more"];'

# is_legible PAGE
is_legible() {
	page_says "$1" 390 dark -- 'no more' <<<"$FLAWS"
	page_says "$1" 1200 light -- 'no more' <<<"$FLAWS"
}

test_each_bug_has_one_row_with_all_that_it_takes_to_file_it() {
	needs TEST_SYNTH
	cp "$ROOT"/corpus/wast/found/{constant-overwrites-i64-parameter,return-drops-high-half}.wast .
	exits 1 wastgate check ./*.wast SUT=synth 'TARGET=thumb2 thumb2-m4f' "SYNTH=$TEST_SYNTH"
	exits 0 wastgate triage REDUCE_TRIALS=20
	local name title
	IFS=$'\t' read -r name _ _ title _ <out/findings.tsv
	mkdir alone && cp out/report.html alone
	page_says alone/report.html -- '2 bugs, from 4 failures' 2 '2 failures in synth-thumb2-m4f, synth-thumb2' '2 found' '2 found' <<-END
		const seen = [text("#findings h2"), all(".bug").length, all(".bug p")[0].innerText];
		await click(".bug a");
		return [...seen, text("output"), await search("$name")];
	END
	equal "$(in_page alone/report.html <<<'return copied(".bug .copy")')" "$(<"out/findings/${name%.wast}.md")"
	in_page alone/report.html <<<'await click(".bug summary"); return copied(".bug details .copy")' >copied.wast
	equal "$(<copied.wast)" "$(<"out/findings/$name")"
	read_page alone/report.html
	holds page "${title:1}"
	holds page 'Cured by SYNTH_CONST_CSE=0'
	is_legible out/report.html
	run_printed 0 baseline-update
	page_says -- 'known|known' <<<'return text(".bug .tag")'
}

test_hostile_text_stays_text_in_the_page() {
	# shellcheck source=tests/support/hostile.sh
	. "$ROOT/tests/support/hostile.sh"
	grade_hostile_text
	in_page <<<'const summary = text("body"); await search("i"); return [document.title, `${all("img").length} images`, summary, text("#rows")]' >page
	holds page 'wastgate: The gate does not hold'
	holds page '0 images'
	holds page '</script><img src=x'
	holds page '<!-- <script>]]> ::error::z \xff'
}

test_a_shard_and_a_crash_of_the_compiler_have_their_pages() {
	write_sums a.wast && write_sums b.wast
	wrap_wasm2c '! grep -q spare "$c" || kill -SEGV $$'
	printf '%s\n' 'SUT = wasm2c' 'WASM2C = ./compiler' 'SUITE = a.wast b.wast' >wastgate.mk
	warm_out
	exits 1 wastgate check SHARD=1/2
	page_says -- 'The gate does not hold, for this shard' '2 New compiler crashes the compiler crashed' 'Compiler crashes' 1 <<<'
		return [text("h1"), text(".tiles a"), text("#causes h3"), all("#map .bar").length]'
	run_printed 0 explain
	holds stdout SIGSEGV

	exits 1 wastgate check SHARD=2/2 OUT=second
	exits 1 wastgate merge 'SHARDS=out second' OUT=merged
	page_says merged/report.html -- 'The gate does not hold' 2 <<<'return [text("h1"), all("#map .bar").length]'
	run_printed 0 explain merged/report.html
	run_printed 0 baseline-update merged/report.html
	exits 0 wastgate check
}

test_the_page_of_the_whole_official_suite_has_every_directive() {
	needs TEST_SHARED TEST_WASMTIME
	exits 0 wastgate check official "TESTSUITE=$TEST_SHARED/testsuite" SUT=wasmtime "TARGET=$(uname -m)" "WASMTIME_LIB=$TEST_WASMTIME"
	page_says -- true "$(wc -l <out/verdicts.tsv)" '1 found' "$(jq '.scripts | length' out/report.json)" <<-'END'
		const seen = [text("#features p").startsWith("The suite: ")];
		await click("nav a:last-child");
		seen.push(text("output").replace(/\D/g, ""), await search("fac:102"));
		history.back();
		await new Promise((changed) => addEventListener("hashchange", changed));
		await click("#map button");
		return [...seen, all("#map .bar").length];
	END
}

test_official_scripts_show_what_to_implement_next() {
	needs TEST_SYNTH TEST_SHARED
	mkdir suite && cp "$TEST_SHARED"/testsuite/{address,conversions,f32,f32_cmp,float_literals,i32,simd_i32x4_arith}.wast suite
	exits 0 wastgate check suite SUT=synth TARGET=thumb2 "SYNTH=$TEST_SYNTH"
	grep -A1 '^Declines' stdout >first
	holds first 'scalar f32 requires'
	page_says -- true true true 0 true true <<-'END'
		const [unlocked, stopped, reason] = all("#causes tr")[1].cells, number = (cell) => Number(cell.innerText.replace(/\D/g, ""));
		const seen = [reason.innerText.startsWith("scalar f32 requires"), number(unlocked) > 0.9 * number(stopped), /estimate/.test(text("#causes p")),
		  all("#causes td:first-child").filter((cell) => cell.matches(".number") && !number(cell)).length,
		  /Skipped.*this compiler does not validate/.test(text("#causes"))];
		await click(reason.firstChild);
		return [...seen, text("output") === `${stopped.textContent} found`];
	END
}

test_a_page_of_twelve_lanes_and_a_hundred_thousand_failures_is_small_and_finds_each() {
	write_sums a.wast && wrap_wasm2c "$BREAK_ADD"
	grade 1 check a.wast WASM2C=./compiler SHARD=1/1

	# The same run, as if it had more lanes and a longer script, with other values in each failure.
	awk -F'\t' -v OFS='\t' '
		$1 == "lane" { for (i = 1; i <= 12; i++) print "lane", "lane" i, $3; next }
		$1 == "tool" { next }
		$1 == "verdicts" { name = $3; count = 0; next }
		$1 ~ /^[0-9]/ { rows[++count] = $0; next }
		$1 != "end" { print; next }
		{ for (i = 1; i <= 12; i++) {
			print "verdicts", "lane" i, name
			for (k = 1; k <= count; k++) print rows[k]
			for (k = 0; name != "control" && k < 8500; k++) {
				$0 = rows[2]; $1 = 100 + k; $7 = "f" k % 500
				$4 = sprintf("miscompile: expected i32:%d, got i32:%d", rand() * 2^31, rand() * 2^31)
				print
			}
			print "end", count + k
		} }' out/shard.tsv >large && mkdir shard && mv large shard/shard.tsv
	exits 1 wastgate merge SHARDS=shard

	(($(stat -c %s out/report.html) < 3000000))
	page_says -- '102,012 New miscompiles' '102,012 found' 200 '17 found' '1 found' <<-'END'
		return [text(".tiles a"), await search("fail"), all("#rows tr").length, await search("F499 lane2"), await search("a:8599 lane12")];
	END
	is_legible out/report.html
}

# It has an export that takes a branch or leaves it, one that the second lane declines, and a function that nothing calls.
write_firmware() {
	cat >fw.wat <<-'END'
		(module
		  (import "env" "log" (func $log (param i32)))
		  (func $never_called (result i32) (i32.mul (i32.mul (i32.const 3) (i32.const 5)) (i32.mul (i32.const 7) (i32.const 11))))
		  (func $add (export "add") (param i32 i32) (result i32)
		    (if (local.get 0) (then (call $log (local.get 0))))
		    (i32.add (local.get 0) (local.get 1)))
		  (func $half (export "half") (param f32) (result f32) (f32.div (local.get 0) (f32.const 2))))
	END
	wat2wasm --debug-names fw.wat
}

test_a_modules_page_shows_each_lanes_reach_and_leads_to_its_script() {
	needs TEST_SYNTH
	write_firmware
	exits 1 wastgate check fw.wasm SUT=synth 'TARGET=thumb2-m4f thumb2' "SYNTH=$TEST_SYNTH"
	local reached
	reached=$(jq -r '.modules[0] | .blocks as $all | [.lanes[].blocks_reached * 100 / $all | floor] | join(" ")' out/report.json)
	page_says -- 'synth-thumb2-m4f|synth-thumb2' "$reached" true 'never_called half' add half true true "$PWD/out/programs/fw.wast" <<-'END'
		const area = (tile) => tile.clientWidth * tile.clientHeight, tiles = all(".functions div");
		const seen = [text(".reach b"), all(".reach summary").map((each) => /(\d+)%/.exec(each.innerText)[1]).join(" "), /\d+% of fw.wasm/.test(text("header")),
		  text(".functions .reach-none").replace("|", " "), text(".functions .reach-all"), all(".columns .text")[0].innerText,
		  area(tiles.find((tile) => tile.innerText === "never_called")) > area(tiles.find((tile) => tile.innerText === "half"))];
		const [passes] = all("#totals a");
		await click(passes);
		seen.push(text("output") === `${passes.textContent} found`);
		await search("fw.wasm:4");
		return [...seen, all("#rows td a")[0].pathname];
	END
	[[ -s out/programs/fw.wast ]]
	is_legible out/report.html
}

test_a_recordings_page_shows_what_the_real_run_reached() {
	write_firmware
	cat >use.js <<-'END'
		const firmware = new WebAssembly.Module(require("fs").readFileSync("fw.wasm"));
		console.log(new WebAssembly.Instance(firmware, { env: { log() {} } }).exports.add(2, 3));
	END
	PATH=$TEST_CACHE/nodejs-26.10.0/bin:$PATH exits 0 wastgate record 'RUN=node use.js' INTO=recorded
	wrap_wasm2c "$BREAK_ADD"
	grade 1 check recorded WASM2C=./compiler
	page_says -- '1 New miscompiles' true '1 of 3 functions' half <<-'END'
		return [text(".tiles a"), text(".module p").includes("Its calls were recorded"), /\d+ of \d+ functions/.exec(text(".reach summary"))[0],
		  all(".columns .text")[0].innerText];
	END
	holds out/features.md 'Not classified'
	run_printed 0 explain
	holds stdout 'expected i32:5'
}

test_a_hunt_leaves_a_page_with_its_bugs_and_what_it_covered_and_left_out() {
	needs TEST_SYNTH
	exits 1 wastgate hunt SUT=synth TARGET=rv32 "SYNTH=$TEST_SYNTH" SEED=1 PROGRAMS=8 REDUCE_TRIALS=40
	cp out/findings.tsv first.tsv
	local name
	read -r name _ <first.tsv
	page_says out/hunt.html -- "$(wc -l <first.tsv)" "$(wc -l <first.tsv)" "$(grep -om 1 '[0-9]* of [0-9]* calls ran' stdout)" true <<<'
		return [/found (\d+) new bug/.exec(text("h1"))[1], all(".bug .tag.new").length, /\d+ of \d+ calls ran/.exec(text("#covered"))[0],
		  /set ORACLE=.*gc/.test(text("#left-out"))]'
	equal "$(in_page out/hunt.html <<<'return copied(".bug .copy")')" "$(<"out/findings/${name%.wast}.md")"
	is_legible out/hunt.html
	run_printed 1 hunt out/hunt.html
	cmp first.tsv out/findings.tsv
	run_printed 0 adopt out/hunt.html
	cmp "out/findings/$name" "tests/found/$name"
}

test_a_finding_that_may_be_a_security_matter_stays_out_of_the_page() {
	write_sums a.wast && wrap_wasm2c 'sed -i "s/i0 \*= /__builtin_abort(); &/" "$c"'
	exits 1 wastgate check a.wast SUT=wasm2c-rt TARGET=x86_64 WASM2C=./compiler SUT_DEPS=compiler
	exits 0 wastgate triage REDUCE_TRIALS=10
	holds out/findings/private/finding.wast i32.mul
	lacks out/report.html i32.mul
	page_says -- 0 findings/private/finding.wast <<<'return [all(".bug button").length, text(".bug code")]'
}
