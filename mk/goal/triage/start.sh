# shellcheck shell=bash
# Sets up `triage`: the settings and the scripts of the last check.
[[ -e last-settings ]] || refuse "$OUT holds no check to triage; run one first"
recall_settings
# shellcheck source=mk/goal/triage/settings.sh
. home/mk/goal/triage/settings.sh
[[ ! -t 1 ]] || export ON_TERMINAL=1
reserve_findings
gather_suite
