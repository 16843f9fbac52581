# Brings the last check's scripts up to date, and turns their failures into findings.
include home/mk/goal/triage/cases.mk
$(if $(oracles),,$(error triage needs an oracle$(comma) so ORACLE cannot be none))

.PHONY: triage
triage: ready | $(call stamps_of,$(scripts))
	bash home/mk/goal/triage/triage.sh
