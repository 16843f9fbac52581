# shellcheck shell=bash disable=SC2016
# No verdict depends on which scripts travelled together.

# shellcheck source=tests/support/company.sh
. "$ROOT/tests/support/company.sh"

test_verdicts_are_the_same_with_any_jobs_in_shards_and_alone() {
	local shard script
	write_mixed_company
	grade 1 check suite -j1
	equal "$(awk -F'\t' '$5 != "pass" { print $2, $3, $5 }' out/verdicts.tsv | xargs)" \
		'crash.wast 2 fail hang.wast 2 fail wild.wast 2 fail'
	mv out/verdicts.tsv together

	rm -r out/work/scripts
	grade 1 check suite -j8
	cmp out/verdicts.tsv together

	for shard in 1 2; do
		rm -r out/work/scripts
		wastgate check SUT=wasm2c suite -j1 SHARD=$shard/2 >/dev/null || (($? == 1))
		mkdir part$shard && cp out/shard.tsv part$shard
	done
	exits 1 wastgate merge 'SHARDS=part1 part2' OUT=merged
	cmp merged/verdicts.tsv together

	for script in crash hang wild sound-1; do
		rm -r out/work/scripts
		wastgate check SUT=wasm2c "suite/$script.wast" >/dev/null || (($? == 1))
		equal "$(<out/verdicts.tsv)" "$(grep -F "$script.wast" together)"
	done
}

test_small_scripts_share_a_link_and_keep_their_own_stamps() {
	write_mixed_company
	rm suite/{crash,hang,wild}.wast
	grade 0 check suite -j1
	equal "$(find out/work/scripts/sound* -name script.elf)" ''
	: >runs
	echo '(module (func))' >>suite/sound-7.wast
	grade 0 check suite -j1
	equal "$(grep -c '[.]wasm' runs)" 2
	exits 0 wastgate explain AT=suite/sound-9.wast:2
	holds stdout 'Compiled by'
}

test_a_script_that_harms_another_fails_in_its_place() {
	write_mixed_company
	rm suite/{crash,hang,wild}.wast
	write_member harmful 104
	grade 1 check suite -j1
	equal "$(awk -F'\t' '$5 != "pass" { print $2, $5 }' out/verdicts.tsv)" 'harmful.wast fail'
	holds out/verdicts.tsv 'harmed another script'
}

test_a_failure_in_company_that_does_not_repeat_is_reported() {
	write_mixed_company
	rm suite/{crash,hang,wild}.wast
	write_member once 105
	: >fail-once
	grade 1 check suite -j1
	equal "$(awk -F'\t' '$5 != "pass" { print $2, $3, $5 }' out/verdicts.tsv)" 'once.wast 2 fail'
	holds out/verdicts.tsv 'not again on another'
	grade 0 check suite -j1
}

# The loader notes each program that it starts. There are eight jobs, and lld also links the runner and
# gives its version. A script that asks for switches travels in no company.
test_a_job_starts_the_linker_once() {
	write_mixed_company
	rm suite/{crash,hang,wild}.wast
	sed -i '1i ;; switches for wasm2c: -O0' suite/*
	LD_DEBUG=files LD_DEBUG_OUTPUT=$PWD/loader exits 0 wastgate check SUT=wasm2c suite -j1
	equal "$(grep -l 'needed by .*ld.lld' loader.* | wc -l)" $((8 + 2))
}
