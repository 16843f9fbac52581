# For adopt/start.sh, which has the goal baseline-update list the findings that it has copied.
include home/mk/goal/check.mk
