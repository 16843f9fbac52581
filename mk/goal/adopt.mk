# For adopt/start.sh, which has the goal baseline-update list the findings lane by lane.
include home/mk/goal/triage/cases.mk
