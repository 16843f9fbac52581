# shellcheck shell=bash disable=SC2016
# The instruction-level differential. These hold on any x86-64 or AArch64 silicon.

host=$(uname -m)
qemu=$(qemu_user "$host")
other=$([[ $host == x86_64 ]] && echo aarch64 || echo x86_64)

# edit FILE FILTER: rewrites JSON in place.
edit() {
	jq "$2" "$1" >edited
	mv edited "$1"
}

# wrap SIDE [FLAG...]: turns SIDE.txt into SIDE.json.
wrap() {
	result-canon --manifest m.json --raw "$1.txt" --side "$1" --out "$1.json" "${@:2}"
}

compare() {
	diff-verdict --manifest m.json --sut sut.json --reference reference.json \
		--out report.json --text report.txt
}

# A manifest whose arch_expected is wrong throughout, and two sides that agree.
two_sides() {
	cat >m.json <<-'END'
		{"schema": "gae-diff/corpus-manifest@1", "version": 1, "tests": [
		{"id": "add@1", "arch_expected": "0x9", "inputs": {"x1": "0x1"}},
		{"id": "add@2", "arch_expected": "0x9", "inputs": {"x1": "0x7"}},
		{"id": "control", "arch_expected": "0x9", "seed_mismatch": true}]}
	END
	printf '%s\t%s\n' add@1 0x01 add@2 '0x02 nzcv=0x6' control '0x2b nzcv=0x1' |
		tee sut.txt >reference.txt
	wrap sut --seed && wrap reference
}

summary() {
	jq -c '[.verdict, .harness_valid, .good_corpus_passes, .seed_detected,
		.non_seed_divergences, .seed_undetected]' report.json
}

# refused FILE FILTER MESSAGE: that damage is status 2, and leaves no earlier report.
refused() {
	two_sides
	exits 0 compare
	edit "$1" "$2"
	exits 2 compare
	holds stderr "$3"
	[[ ! -e report.json && ! -e report.txt ]]
}

isa_check() {
	wastgate isa-check EMULATORS=user "$@"
}

# faulty_qemu SED-SCRIPT: makes ./qemu, which alters what the real one prints.
faulty_qemu() {
	printf '#!/bin/bash\n%q "$@" | sed -E %q\n' "$qemu" "$1" >qemu
	chmod +x qemu
}

test_a_good_corpus_is_accepted() {
	two_sides
	exits 0 compare
	equal "$(summary)" '["VALID",true,true,true,[],[]]'
	equal "$(jq -c '[.counts[], .tests[].status]' report.json)" \
		'[3,2,1,0,1,0,"ok","ok","seed-detected"]'
	equal "$(jq -r .results.control sut.json)" '0x2a nzcv=0x1'
	equal "$(jq -r .corpus_manifest_sha256 report.json)  m.json" "$(sha256sum m.json)"
	cmp stdout report.txt
}

test_an_undetected_control_is_rejected() {
	local change
	for change in '.results.control = "0x2b nzcv=0x1"' '.results.control = "0x29 nzcv=0x1"' \
		'.results.control = "0x2a nzcv=0x0"' '.seed_active = false'; do
		two_sides
		edit sut.json "$change"
		exits 1 compare
		equal "$(summary)" '["INVALID",false,true,false,[],["control"]]'
	done
}

test_a_divergence_is_rejected_and_shown_with_its_operands() {
	two_sides
	edit sut.json '.results["add@2"] = "0x02 nzcv=0x4"'
	exits 1 compare
	equal "$(summary)" '["INVALID",false,false,true,["add@2"],[]]'
	equal "$(sed -n '/^  add$/,+4p' report.txt)" "$(printf '%s\n' '  add' '    1 differs in nzcv:' \
		'      operands x1=0x7' '      silicon  0x02 nzcv=0x6' '      emulator 0x02 nzcv=0x4')"
}

test_results_that_do_not_belong_together_are_status_2() {
	local side
	for side in sut.json reference.json; do
		refused $side '.schema = "gae-diff/results@2"' 'the schema is'
		refused $side '.side = "left"' 'the side is'
		refused $side '.corpus_manifest_version = 2' 'another version'
		refused $side '.corpus_manifest_sha256 = "0"' 'the digest'
		refused $side 'del(.results["add@1"])' "m.json:2: the result of 'add@1' is missing"
		refused $side '.results["add@1"] = null' 'is missing'
		refused $side '.results.sub = "0x0"' "'sub' is not in"
	done
	refused reference.json '.seed_active = true' 'the reference is seeded'
	refused m.json '.schema = "other"' 'the schema is'
	refused m.json '.tests[1].id = "add@1"' "the id 'add@1' is repeated"
	refused m.json 'del(.tests[2].seed_mismatch)' 'there is no control'
	refused m.json '.tests[0].seed_mismatch = true' 'a second control'
	refused m.json '.tests = []' 'there are no tests'

	two_sides
	sed -i '/"add@1"/p' sut.json
	exits 2 compare
	holds stderr 'sut.json:10: duplicate object key'
}

test_a_missing_feature_is_never_a_match() {
	two_sides
	edit sut.json '.results["add@1"] = "lacks=lse"'
	edit reference.json '.results["add@1"] = "lacks=lse"'
	exits 0 compare
	equal "$(jq -c '.tests[0] | [.match, .status]' report.json)" '[false,"not-compared"]'
	holds report.txt 'NOT COMPARED: 1, since both sides lack lse'
	exits 0 isa-gate --baseline none --out gated.json report.json
	exits 1 isa-gate --baseline none --out gated.json --coverage report.json

	edit sut.json '.results["add@2"] = "fault=SIGILL"'
	exits 1 compare
	edit reference.json '.results["add@2"] = "fault=SIGILL"'
	exits 2 compare
	holds stderr 'nothing but the control'
}

test_raw_results_may_be_untidy_but_not_wrong() {
	two_sides
	cp sut.json tidy.json
	{ printf '\xef\xbb\xbf' && tac sut.txt | sed 's/$/\r/' | head -c -2; } |
		result-canon --manifest m.json --raw - --side sut --seed --out sut.json
	cmp sut.json tidy.json

	exits 2 wrap reference --seed
	holds stderr 'refused for the reference'
	[[ ! -e reference.json ]]
	exits 2 wrap sut --engine-json '{'
	holds stderr '--engine-json:1:'
	local line
	for line in $'add@1\t0x01' $'sub\t0x01' 'add@1 0x01'; do
		{ cat reference.txt && echo "$line"; } >sut.txt
		exits 2 wrap sut
		holds stderr 'sut.txt:4:'
	done
}

test_forms_expand_over_their_operands() {
	printf '%s\n' 'version 3' 'set byte 0x01 0x02' 'cases negative-control in v1=byte:2 out v0' \
		$'\tneg v0.<8b|4s>,v1.%' >some.forms
	isa-expand --arch aarch64 some.forms >m.json
	equal "$(jq -r '.version, (.tests[] | "\(.id) \(.inputs.v1) \(.seed_mismatch)")' m.json)" \
		"$(printf '%s\n' 3 'neg v0.8b,v1.8b@'{'1 0x0201 true','2 0x0102 null'} \
			'neg v0.4s,v1.4s@'{'1 0x0201','2 0x0102'}' null')"
	echo 'cases more in v1=word out v0' >>some.forms
	exits 2 isa-expand --arch aarch64 some.forms
	holds stderr "some.forms:5: there is no earlier set 'word'"
}

test_a_manifest_that_cannot_be_run_is_refused_with_its_line() {
	local change
	for change in '.inputs.x1 = "0xg"' '.inputs.w1 = "0x100000000"' '.inputs.x99 = "0x1"' \
		'.inputs.x1 = 1' '.needs = "warp"' '.undefined = "x0"' '.undefined = "x99"' 'del(.asm)'; do
		jq ".tests[0] |= ($change)" "$ROOT/corpus/isa/aarch64/core.json" >m.json
		exits 2 isa-generate --arch aarch64 m.json
		holds stderr "m.json:7: 'add_wraps'"
	done
}

test_the_host_agrees_with_qemu_on_the_core_corpus() {
	exits 0 isa_check
	equal "$(jq -c '[.schema, .verdict, .exit]' out/diff-report.json)" \
		'["gae-diff/diff-report@1","VALID",0]'
	holds out/diff-report.txt "$(sha256sum <"$qemu" | cut -c -64)"
	equal "$(cd out/reference && echo *)" \
		'corpus_runner engine.json provenance.txt results-reference.json runner-raw.reference.txt'
}

test_the_runner_sets_operands_masks_outputs_and_survives_faults() {
	local -A code=([x86_64]='add al,cl' [aarch64]='add x0,x0,x1') trap=([x86_64]=int3 [aarch64]='brk #0')
	local -A narrow=([x86_64]=ecx [aarch64]=w1) result=([x86_64]=rax [aarch64]=x0)
	local -A sum=([x86_64]=rax=0xa5a5a5a5a5a5a5a7 [aarch64]=x0=0x4b4b4b4aa5a5a5a7)
	jq -n --arg arch "$host" --arg code "${code[$host]}" --arg trap "${trap[$host]}" \
		--arg narrow "${narrow[$host]}" --arg result "${result[$host]}" \
		'{schema: "gae-diff/corpus-manifest@1", version: 1, arch: $arch, tests: [
		{id: "trap", asm: $trap, outputs: $result},
		{id: "sum \"é\"", asm: $code, inputs: {($narrow): "0x2"}, outputs: "\($result) m64",
		 undefined: "m64", seed_mismatch: true}]}' >"odd 'name' \$x.json"
	exits 0 isa_check "MANIFEST=odd 'name' \$x.json" 'OUT=o u t'
	equal "$(<'o u t/reference/runner-raw.reference.txt')" \
		$'trap\tfault=SIGTRAP\nsum "é"\t'"${sum[$host]}"
}

test_a_bundle_must_be_whole_and_qemu_must_be_the_pinned_one() {
	exits 0 wastgate isa-reference
	mv out/reference 'my bundle'
	chmod -x 'my bundle/corpus_runner'
	local digest
	digest=$(sha256sum <"$qemu" | cut -c -64)
	exits 0 isa_check 'REFERENCE=my bundle' "QEMU_SHA256=$digest"
	exits 2 isa_check 'REFERENCE=my bundle' "QEMU_SHA256=${digest:1}"
	holds stderr "has the digest $digest"
	[[ ! -e out/diff-report.json && ! -e out/diff-report.txt ]]

	faulty_qemu '3d'
	exits 2 isa_check 'REFERENCE=my bundle' QEMU=./qemu
	holds stderr 'is missing from'
	printf '#!/bin/bash\n[[ $1 == --version ]] || %s\n%q "$@"\n' "$(linger 30)" "$qemu" >qemu
	exits 2 isa_check 'REFERENCE=my bundle' QEMU=./qemu ISA_TIMEOUT=2
	holds stderr 'the runner did not finish'
	nothing_lingered
	echo | cat "$ROOT/corpus/isa/$host/core.json" - >m.json
	exits 2 isa_check 'REFERENCE=my bundle' MANIFEST=m.json
	holds stderr 'made from another manifest'
	echo >>'my bundle/corpus_runner'
	exits 2 isa_check 'REFERENCE=my bundle'
	holds stderr 'not the one that made its results'
	rm 'my bundle/corpus_runner'
	exits 2 isa_check 'REFERENCE=my bundle'
	holds stderr 'there is no corpus_runner'
}

test_a_bundle_that_the_user_put_in_out_is_never_replaced() {
	exits 0 wastgate isa-reference
	cp -a out/reference theirs && echo 'from another machine' >>theirs/provenance.txt
	cp -a theirs/. out/reference
	exits 2 wastgate isa-reference
	holds stderr 'out/reference is not ours to replace'
	exits 0 isa_check
	holds stdout 'Kept out/reference'
	exits 0 isa_check REFERENCE=out/reference
	exits 0 wastgate clean
	diff -r theirs out/reference
}

test_no_reference_is_made_but_on_silicon() {
	exits 0 wastgate isa-reference
	local -A real_cpu=([x86_64]=EPYC [aarch64]=neoverse-n1)
	local cpu
	for cpu in max "${real_cpu[$host]}"; do
		exits 2 "$qemu" -cpu "$cpu" out/reference/corpus_runner --on-silicon
		equal "$(<stdout)" ''
		holds stderr 'the system calls are imitated'
		holds stderr 'does not take the time'
	done

	exits 2 "$qemu" "$(type -P make)" -f "$ROOT/Makefile" isa-reference
	holds stderr 'this is not silicon'
	[[ ! -e out/reference ]]
	exits 2 wastgate isa-check "ARCH=$other"
	holds stderr "Run 'make isa-reference' on $other silicon"
}

test_known_divergences_stay_listed_and_new_ones_are_red() {
	exits 0 wastgate isa-reference
	local file=baseline/isa-$host-core.tsv run=(isa_check REFERENCE=out/reference QEMU=./qemu)
	faulty_qemu '/^branch_unsigned/s/1$/2/'
	exits 1 "${run[@]}" RECORD=1
	[[ ! -e $file ]]
	exits 0 "${run[@]}" RECORD=1 'ACCEPT=upstream knows'
	exits 0 "${run[@]}"
	holds out/diff-report.txt 'known: qemu-user: branch_unsigned: 1 case: upstream knows'
	equal "$(jq -c '[.verdict, .exit]' out/diff-report.json)" '["INVALID",0]'

	faulty_qemu '/^(branch_unsigned|call_and_return)/s/.$/3/'
	exits 1 "${run[@]}"
	holds stdout 'NEW: qemu-user: call_and_return'
	holds stdout 'branch_unsigned now diverges in another way'

	faulty_qemu '/^control/s/a$/b/'
	exits 1 "${run[@]}" RECORD=1 ACCEPT=anything
	holds stdout 'the control was not detected'
	holds "$file" 'upstream knows'

	faulty_qemu ''
	exits 0 "${run[@]}" RECORD=1
	holds stdout 'branch_unsigned no longer diverges'
	lacks "$file" branch_unsigned
	echo damaged >>"$file"
	exits 2 "${run[@]}"
	holds stderr "$file:2: want 7 fields"
}

test_a_known_form_hides_no_other_case_and_no_other_emulator() {
	local gate=(isa-gate --baseline known.tsv --out gated.json)
	two_sides
	exits 0 compare
	mv report.json valid.json
	edit sut.json '.engine.emulator = "one" | .results["add@1"] = "0x05"'
	exits 1 compare
	exits 0 "${gate[@]}" --record --accept why report.json
	exits 0 "${gate[@]}" report.json

	edit report.json '.sut.engine.emulator = "two"'
	exits 1 "${gate[@]}" valid.json report.json
	equal "$(jq -c '[.verdict, .runs[].verdict]' gated.json)" '["INVALID","VALID","INVALID"]'

	edit sut.json '.results["add@1"] = "0x01" | .results["add@2"] = "0x05"'
	exits 1 compare
	exits 1 "${gate[@]}" report.json

	edit sut.json '.results["add@1"] = "lacks=lse" | .results["add@2"] = "0x02 nzcv=0x6"'
	exits 0 compare
	exits 0 "${gate[@]}" --record report.json
	holds known.tsv why
}
