# shellcheck shell=bash disable=SC2154
# usage: . hunt.sh STATUS [FOLDER], at the end of a hunt
# Writes OUT/hunt.html, for the findings that have been published in FOLDER, or else in OUT.
# shellcheck source=mk/report/page/write.sh
. home/mk/report/page/write.sh
# shellcheck source=mk/report/commands.sh
. home/mk/report/commands.sh

write_hunt_page() {
	local folder=${2:-..} unsorted=/dev/null problems=/dev/null into=''
	[[ ! -e $folder/findings/unsorted.tsv ]] || unsorted=$folder/findings/unsorted.tsv
	(($1 < 2)) || problems=problems
	# `adopt` puts scripts into the suite's own folder, and wastgate's suites have none.
	[[ ${WASTGATE_PATHS:-0} != 0 || ! ${SUITE-} =~ ^(corpus|official|stress|\ )+$ ]] || into=' INTO=tests/found'
	describe_findings "$folder" >hunt/bugs.json
	jq -nc --argjson exit "$1" --arg folder "${2:+work/$2/}findings" --arg into "$into" --arg lanes "${lanes[*]}" \
		--arg repeat "SEED=$SEED PROGRAMS=$(rounds --repeat)" --argjson commands "$(describe_commands 'SEED PROGRAMS HUNT_SECONDS')" \
		--argjson programs "$programs" --argjson failures "$failures" \
		--slurpfile bugs hunt/bugs.json --rawfile unsorted "$unsorted" --rawfile problems "$problems" \
		--rawfile coverage hunt/coverage --rawfile left_out <(cat hunt/*.left-out) -f home/mk/report/hunt.jq >hunt/page.json
	write_page hunt hunt/page.json >hunt/page.html
	claim_outputs hunt.html 2>problems || refuse
	mv hunt/page.html ../hunt.html
}

write_hunt_page "$@"
