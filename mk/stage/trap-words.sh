#!/bin/bash
# usage: trap-words.sh lanes/LANE LANE
# Runs the control, and leaves in trap-words/canon-flags what result-canon needs for this driver.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings trap-words
cp home/mk/source/control.wast "$folder/script.wast"
for stage in split "${stages[@]}"; do
	# shellcheck source=/dev/null
	(. "home/mk/stage/$stage.sh" "$folder" "$lane")
done
enter_stage "$folder/trap-words"
execute | $bin/result-canon | $bin/control-check --lane "$lane" --canon-flags >canon-flags
leave_stage
