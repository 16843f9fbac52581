# shellcheck shell=bash
# usage: report.sh GOAL, in OUT/work
# Holds the run that the function write_run prints against the baselines, puts the reports in OUT
# and leaves the gate's exit status in `status`. The goal `again` takes the last run, in silence,
# and `known` only lists the failures that the baselines know.
set -euo pipefail
# shellcheck source=mk/report/commands.sh
. home/mk/report/commands.sh
# shellcheck source=mk/report/page/write.sh
. home/mk/report/page/write.sh
[[ $BASELINE == /* ]] && baselines=$BASELINE || baselines=$START/$BASELINE
gate_flags=(--reach "${REACH-}")
[[ $GATE != *coverage* ]] || gate_flags+=(--coverage)
[[ ! ${SHARDS-} ]] || gate_flags+=(--merge)
[[ ! ${BASELINE_IS_NAMED-} ]] || gate_flags+=(--named)

take_run() {
	rm -rf reports && mkdir reports
	write_run >reports/shard.tsv
	[[ ${SHARDS-} ]] || bin/wast-needs --scripts scripts header >>reports/shard.tsv
}

# gate [FLAG...]: sets $status. It runs in the user's folder, so that messages have the user's paths.
gate() {
	local work=$PWD
	status=0
	(cd -- "$START" && exec "$work/bin/verdict-gate" --baselines "$BASELINE" "${gate_flags[@]}" "$@" \
		--findings "$work/finding-places" --rows "$work/reports/verdicts.tsv" \
		--standings "$work/reports/standings.tsv" "$work/reports/shard.tsv") >reports/report.json || status=$?
	((status < 2)) || [[ $(tail -n 1 reports/report.json) == '}' ]] || exit 2
}

render() {
	jq -r -L home/mk/report "${@:2}" -f "home/mk/report/$1.jq" reports/report.json
}

make_reports() {
	gate
	[[ -e finding-texts ]] || echo '[]' >finding-texts
	render files --argjson commands "$(<commands)" --slurpfile bugs finding-texts |
		awk '{ print substr($0, length($1) + 2) >("reports/" $1) }'
	cut -f 1,3-7,9 reports/verdicts.tsv | paste - reports/standings.tsv | write_page check reports/page.json >reports/report.html
}

# Of all that the reports rest on. Where that cannot be read there is none, and the gate says why.
reports_key() {
	local files=(header bin/{verdict-gate,wast-needs} home/mk/report/) file
	for file in finding-places "$baselines"/*.tsv; do
		[[ ! -e $file && ! -L $file ]] || files+=("$file")
	done
	[[ ! -e $baselines && ! -L $baselines ]] || [[ -d $baselines && -r $baselines && -x $baselines ]] || return
	[[ -e $baselines ]] || file=none
	bin/take-digest --memo digests --text "${gate_flags[*]} $(<commands) $BASELINE $file ${files[*]}" -- "${files[@]}" 2>/dev/null
}

report_unless_current() {
	local key
	describe_commands ACCEPT >commands
	if key=$(reports_key) && [[ -s reports/.$key ]]; then
		status=$(<"reports/.$key")
		return
	fi
	take_run
	make_reports
	[[ ! $key ]] || echo "$status" >"reports/.$key"
}

# Each report appears whole, and report.json last.
publish() {
	local badges=(reports/*.badge.svg)
	local names=(verdicts.tsv junit.xml features.md "${badges[@]#*/}" report.html report.txt ${SHARD:+shard.tsv} report.json)
	cp -R "${names[@]/#/reports/}" .
	[[ ! ${SHARD-} ]] || echo finished >>shard.tsv
	mv "${names[@]}" ..
}

# On GitHub, a line of the summary that looks like a workflow command must stay text.
show() {
	if [[ ${GITHUB_ACTIONS-} ]]; then
		local token root=${GITHUB_WORKSPACE:-$START}
		[[ $START == "$root"/* ]] || root=$START
		token=$(head -c 16 /dev/urandom | cksum | tr -d ' ')
		echo "::stop-commands::$token" && cat reports/summary && echo "::$token::"
		render annotations --arg start "$START/" --arg root "$root/"
		sed 's/^/    /' reports/summary >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
	else
		printf '%s\n' "$(<reports/summary)"
	fi
}

update_baselines() {
	(cd -- "$START" && mkdir -p -- "$BASELINE")
	take_run
	gate --update --accept "${ACCEPT-}"
	local updated=$status
	((updated != 0)) || render update --arg folder "$BASELINE"
	report_unless_current
	publish
	((updated != 0)) || return 0
	show
	status=$updated
	echo "wastgate: the baseline was not updated" >&2
}

case $1 in
again)
	rm -f reports/.[0-9a-f]*
	[[ -e commands ]] || describe_commands ACCEPT >commands
	describe_findings .. >finding-texts
	make_reports
	publish
	;;
known)
	take_run
	gate --known "$PWD/known"
	;;
baseline-update)
	update_baselines
	echo "$status" >status
	;;
*)
	report_unless_current
	publish
	show
	echo "$status" >status
	;;
esac
