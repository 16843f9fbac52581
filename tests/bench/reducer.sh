# shellcheck shell=bash disable=SC2154,SC2016
# The reducer beside `wasm-tools shrink` and `wasm-reduce`, on five of a hunt's programs. The compiler swaps
# one instruction for another, which gives the outside reducers about the cheapest test that there is.

# write_compiler WRONG RIGHT
write_compiler() {
	printf '#!/bin/bash\nwasm2wat "$1" | sed "s/%s/%s/" | wat2wasm - -o "$2"\n' "$1" "$2" >miscompile
	cat >differs <<-'END'
		#!/bin/bash
		run() { cp "$1" call.0.wasm && timeout 1 spectest-interp call.json 2>&1; }
		./miscompile "$1" wrong.wasm 2>/dev/null && right=$(run "$1") && [[ $right != "$(run wrong.wasm)" ]]
	END
	chmod +x miscompile differs
}

on_miscompiler=(SUT=optimiser 'OPTIMISER=./miscompile {in} {out}' SUT_DEPS=miscompile)

# Leaves a module in program.wasm, and one call of it that goes wrong in call.json and one/call.wast.
find_failing_call() {
	local number call
	for ((number = 0; ; number++)); do
		"$WASTGATE_BIN/hunt-gen" --seed 1 --first $number --count 1 >program.wast
		[[ $(grep -c '^(module' program.wast) == 1 && $(wc -c <program.wast) -gt 10000 ]] || continue
		wast2json program.wast -o program.json && mv program.0.wasm program.wasm
		if ! wasm2wat program.wasm | grep "$1" >/dev/null || ! wasm-opt -all program.wasm &>/dev/null; then continue; fi
		./miscompile program.wasm wrong.wasm
		while read -r call; do
			{ head -n 1 program.wast && echo "$call"; } >one/call.wast
			wast2json one/call.wast -o call.json
			! ./differs program.wasm || return 0
		done < <(grep '^(invoke' program.wast | awk -F'"' '!seen[$2]++')
	done
}

bench_reducer() {
	local wrong right ours shrink size
	mkdir -p one
	while read -r wrong right <&3; do
		write_compiler "$wrong" "$right"
		find_failing_call "$wrong"
		empty_out
		wastgate hunt SEED=1 PROGRAMS=1 OUT=hunting "${on_miscompiler[@]}"
		mkdir -p hunting/work/scripts/bare && cp one/call.wast hunting/work/scripts/bare/script.wast
		(cd hunting/work && bash home/mk/source/expect.sh scripts/bare) >one/call.wast
		check one "${on_miscompiler[@]}"
		wastgate triage
		ours=$cpu
		wast2json out/findings/*.wast -o reduced.json

		measure timeout 300 "$WASM_TOOLS" shrink ./differs program.wasm -o shrunk.wasm
		shrink=$cpu
		measure timeout 300 wasm-reduce program.wasm -all --command './differs trial.wasm' -t trial.wasm -w reduced.wasm \
			--binaries "$(dirname "$(type -P wasm-opt)")"
		size=$(stat -c %s shrunk.wasm reduced.wasm | sort -n | sed -n 1p)
		row "Reducing $(wc -c <program.wasm) bytes for $wrong / the quicker of the two" "$ours" \
			"$(printf '%s\n' "$shrink" "$cpu" | sort -g | sed -n 1p)" 'at most 0.1'
		row '  bytes of the result / of the smaller' "$(wc -c <reduced.0.wasm)" "$size" 'at most 1'
	done 3<<-'END'
		i32.rotl i32.rotr
		i64.shr_s i64.shr_u
		i32.load16_s i32.load16_u
		f64.min f64.max
		i32.le_u i32.gt_u
	END
}
