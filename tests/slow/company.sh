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

# The loader notes each program that it starts. There are eight jobs, and lld also links the runner and
# gives its version.
test_a_job_starts_the_linker_once() {
	write_mixed_company
	rm suite/{crash,hang,wild}.wast
	LD_DEBUG=libs LD_DEBUG_OUTPUT=$PWD/loader exits 0 wastgate check SUT=wasm2c suite -j1
	equal "$(cat loader.* | grep -c 'transferring control: .*ld.lld$')" $((8 + 2))
}
