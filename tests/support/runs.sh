# shellcheck shell=bash
# Makes up runs for verdict-gate without a compiler. A script has one directive to a line, and a
# comment after it gives its result, as in `;; return i32:4` or `;; declined no floats`. A cause may
# follow a bar. With no comment, a module is instantiated and an assertion gets its last constant.

# results_of SCRIPT
results_of() {
	awk -v OFS='\t' '/^\(/ {
		result = "return"
		if (/^\(assert_return/ && match($0, /[0-9]+\)\)$/)) result = "return i32:" substr($0, RSTART, RLENGTH - 2)
		if (match($0, / ;; /)) result = substr($0, RSTART + 4)
		split(result, parts, / \| /)
		sub(/ |$/, "\t", parts[1])
		print ++number, parts[1], parts[2], ""
	}' "$1"
}

# verdicts_of NAME SCRIPT
verdicts_of() {
	wast-split "$2" >directives
	results_of "$2" | { diff-verdict directives || (($? == 1)); } |
		awk -v name="$1" 'BEGIN { print "verdicts\tlane\t" name } { print } END { print "end\t" NR }'
}

# run_of SCRIPT...: in the lane `lane`. FAMILY, SHARD (as in '1\t2') and FLAGS may be set.
run_of() {
	local script
	printf 'wastgate-run\t1\tkey\nlane\tlane\tnative\t\n'
	[[ ! ${FLAGS-} ]] || printf 'tool\tlane\tflags\t%s\t%s\n' "$FLAGS" "$(cksum <<<"$FLAGS" | tr -d ' ')"
	for script; do
		printf 'script\t%s\t%s\t%s\t%s\t%s\t1\n' "$script" "${FAMILY-local}" "$script" "$script" "$script"
	done
	printf 'shard\t%b\tsuite\n' "${SHARD-1\t1}"
	if [[ ! -e control.verdicts ]]; then
		sed '/41414/{s/$/ ;; return i32:41415/;q}' "$ROOT/mk/source/control.wast" >control.wast
		verdicts_of control control.wast >control.verdicts
	fi
	cat control.verdicts
	for script; do
		verdicts_of "$script" "$script"
	done
}

# gate STATUS [FLAG...]: on ./run, with ./baseline. The report is in ./stdout.
gate() {
	mkdir -p baseline
	exits "$1" verdict-gate --baselines baseline "${@:2}" run
}

# changes REPORT...: for each, its status, and a line for each directive that has changed.
changes() {
	jq -r '"status \(.exit)", .problems[],
		([.changes[] | . as {$kind, $red} | .places[] | [.line, $kind, if $red then "red" else "notice" end]]
		 | sort[] | map(tostring) | join(" "))' "$@"
}
