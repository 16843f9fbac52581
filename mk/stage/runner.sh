#!/bin/bash
# usage: runner.sh lanes/LANE LANE
# Builds lanes/LANE/runner/runner.
# shellcheck disable=SC2154
# shellcheck source=mk/stage/stage.sh
. home/mk/stage/stage.sh "$@"
read_settings runner
made_from "$folder/prepared"
enter_stage "$folder/runner" "$key$made"
read_embedder_flags

# `clang -cc1` writes each object beside its source, so each source gets a stand-in here.
for source in "${sources[@]}"; do
	echo "#include \"$top/$source\"" >"${source//\//-}.${source##*.}"
done
cc1_flags "$clang" "${cflags[@]}" -std=c11 -O1 -ffreestanding -Wall -Wextra -Wconversion \
	-I$top/home/tools "${embedder_flags[@]}" >cc1-flags
"$clang" -cc1 @cc1-flags -x c ./*.c
"$clang" "${cflags[@]}" -I$top/home/tools -c ./*.S
"$lld" "${ldflags[@]}" ./*.o "${libraries[@]}" -o runner
leave_stage
