# shellcheck shell=bash disable=SC2016
# Files as people have them.

test_any_way_of_saving_and_naming_gives_the_same_verdicts() {
	write_sums clean.wast
	sed -i '6s/6))/7))/' clean.wast
	local folder=$'-my t\xc3\xa9sts \'"$(false) #1 100% a:b;*\\'
	mkdir -p -- "$folder"/{one,two} elsewhere
	{ printf '\xef\xbb\xbf' && sed 's/$/\r/' clean.wast | head -c -2; } >"./$folder/WINDOWS.WAST"
	for name in one/same two/same "$folder" $'new\nline\t\xff'; do
		cp -- clean.wast "$folder/$name.wast"
	done
	cp clean.wast elsewhere/linked.wast
	ln -s ../elsewhere "./$folder/folder-link" && ln -s ../clean.wast "./$folder/link.wast" && ln -s . "./$folder/loop"

	LC_ALL=C.UTF-8 grade 1 check -- "$folder"
	equal "$(cut -f2 out/verdicts.tsv | uniq | wc -l)" 7
	equal "$(cut -f3-6 out/verdicts.tsv | sort | uniq -c | awk '{ print $1 }' | xargs)" '7 7 7 7 7 7'
	mv out/verdicts.tsv first

	printf '\xef\xbb\xbf%s\r\n' "$folder" >list
	grade 0 baseline-update SUITE_FILE=list "BASELINE=$folder/base"
	cmp out/verdicts.tsv first
	grade 0 check "SUITE=$folder" "BASELINE=$folder/base"
}

test_out_and_the_compiler_may_have_any_path() {
	local odd=$'a b\'"$x#%:\xc3\xa9'
	write_sums a.wast && wrap_wasm2c "$BREAK_ADD"
	mv compiler "$odd.sh"
	exits 1 wastgate check SUT=wasm2c a.wast "OUT=-$odd" "WASM2C=./$odd.sh"
	holds "./-$odd/verdicts.tsv" miscompile
	exits 0 wastgate explain a.wast:4 "OUT=-$odd" REDUCE_TRIALS=0
	exits 0 wastgate clean "OUT=-$odd"
	[[ ! -e ./-$odd ]]
}

test_any_bytes_may_be_in_an_export_name() {
	{
		echo '(module'
		for byte in {0..127}; do printf '(func (export "_\\%02x0x1_") (result i32) (i32.const %d))\n' "$byte" "$byte"; done
		echo ')'
		for byte in {0..127}; do printf '(assert_return (invoke "_\\%02x0x1_") (i32.const %d))\n' "$byte" "$byte"; done
	} >a.wast
	grade 0 check a.wast
	equal "$(jq .executed out/report.json) $(wc -l <out/verdicts.tsv)" '128 129'
}

# These letters are the ones that wasm2c's names treat specially.
test_every_short_name_can_be_exported_and_imported() {
	local names=({,0,x,_,a,A,Z}{0,x,_,A}{0,x,_,a}{0,x,_,a,A}) name
	{
		echo "(module (func$(printf ' (export "%s")' "${names[@]}") (result i32) (i32.const 1)))"
		printf '(register "%s")\n' "${names[@]::200}"
		echo '(module'
		for name in "${names[@]::200}"; do echo "(import \"$name\" \"$name\" (func (result i32)))"; done
		echo '(func (export "f") (result i32) (call 199)))'
		echo '(assert_return (invoke "f") (i32.const 1))'
	} >a.wast
	grade 0 check a.wast
	equal "$(not_passing)" ''
}

test_a_script_past_the_limit_is_refused_at_once() {
	truncate -s 257M huge.wast
	grade 2 check huge.wast
	holds stderr 'huge.wast is larger than the limit of 256 MiB'
}

test_clean_and_check_leave_what_is_not_ours() {
	mkdir -p mine/bin && echo keep | tee mine/notes mine/bin/tool >/dev/null
	write_sums mine/a.wast
	exits 0 wastgate clean OUT=mine
	exits 0 wastgate check SUT=wasm2c mine OUT=mine
	exits 0 wastgate check SUT=wasm2c mine OUT=mine
	equal "$(wc -l <mine/verdicts.tsv)" 6
	exits 0 wastgate clean OUT=mine
	equal "$(find mine -type f | sort | xargs)" 'mine/a.wast mine/bin/tool mine/notes'

	echo keep >mine/report.txt
	exits 2 wastgate check SUT=wasm2c mine OUT=mine
	holds stderr report.txt
	exits 0 wastgate clean OUT=mine
	equal "$(<mine/report.txt)" keep
}

test_settings_may_end_in_blanks_or_comments() {
	warm_out
	write_sums a.wast
	printf '\xef\xbb\xbfSUT = wasm2c  \r\nBASELINE = known $$ results # reviewed\r\nWASM2C = wasm2c\t# ours\r\noverride OUT = out ' >wastgate.mk
	exits 0 wastgate baseline-update a.wast
	[[ -e 'known $ results/local.wasm2c-aarch64.tsv' && -e out/report.json && ! -e 'out ' ]]
}
