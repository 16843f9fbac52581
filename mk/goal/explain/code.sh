# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# For describe.sh, in a lane's results: the function, its machine code and the place of a fault.
# An engine that loads its own code leaves no image, and then `elf` is empty.
output=. elf='' prefix='' writes_wasm=''
# shellcheck source=/dev/null
[[ ! -e ../../../lanes/$lane.explain.sh ]] || . "../../../lanes/$lane.explain.sh"
if [[ -e $output/$module.map ]]; then
	elf=$output/$module.o
elif [[ -e ../$lane.image/script.elf ]]; then
	elf=../$lane.image/script.elf prefix=$instance.
fi

# disassemble START SIZE
disassemble() {
	"$objdump" -d --no-show-raw-insn "${objdump_flags[@]}" --start-address=$(($1 & ~1)) \
		--stop-address=$((($1 & ~1) + $2)) "$elf" 2>/dev/null | tr '\t' ' ' | sed -nE 's/^ *([0-9a-f]+): +/  \1  /p'
}

# locate SYMBOL: prints START SIZE. A function without a size gets a screenful.
locate() {
	local kind offset size name base=0
	while IFS=$'\t' read -r kind offset size name _; do
		[[ $kind != image ]] || base=$offset
		[[ $kind == image || $name != "$1" ]] || { echo "$((base + offset)) $((size ? size : 256))" && break; }
	done <"${elf%.*}.map"
}

show_function() {
	local start size
	read -r start size < <(locate "$1") && echo "${1#"$prefix"}:" && disassemble "$start" "$size"
}

# An export is often a thin wrapper, so what it calls is shown too.
show_with_callees() {
	local callee
	show_function "$1" | tee listing
	grep -oP "<\K\Q$prefix\E[^+>]+(?=>)" listing | sort -u | while read -r callee; do
		[[ $(locate "$callee") == "$(locate "$1")" ]] || show_function "$callee"
	done
}

# module_text FILE: WABT cannot read GC.
module_text() {
	"$wasm2wat" --enable-all --no-debug-names "$1" 2>/dev/null ||
		"${wasm_tools:-false}" print "$1" 2>/dev/null || true
}

# function_text FILE INDEX|$NAME
function_text() {
	module_text "$1" | NAME=$2 awk 'BEGIN { name = ENVIRON["NAME"]; mark = "(;" name ";)" }
		/^  \(|^\)/ { is_inside = $1 == "(func" && ($2 == name || $2 == mark || $3 == mark) } is_inside' | sed -n 1,200p
}

side_by_side() {
	echo
	pr -mt -w 120 "$@" | expand | sed 's/ *$//'
}

show_fault() {
	local registers
	registers=$(execute "${isolate[@]}" --only "$number" --job replay-job | "$bin"/record-field result - place)
	[[ $registers =~ ^pc=(0x[0-9a-f]+) ]] || return 0
	printf '\nIt stopped at:\n'
	disassemble "${BASH_REMATCH[1]}" 1 | grep . || echo "  ${BASH_REMATCH[1]}, outside the compiled code"
	xargs -n 4 printf '  %-24s%-24s%-24s%s\n' <<<"$registers"
}

# Some such engines can save their code. They may add to the name of a function's symbol.
show_saved_function() {
	declare -F save_code >/dev/null && save_code "../modules/$module.wasm" saved.elf &>/dev/null || return 0
	"$objdump" -d --no-show-raw-insn "${objdump_flags[@]}" saved.elf 2>/dev/null | tr '\t' ' ' |
		SYMBOL=$symbol awk '/>:$/ { is_inside = index($0, "<" ENVIRON["SYMBOL"]) } is_inside && NF' |
		sed -E 's/^[0-9a-f]+ <(.*)>:$/\1:/; s/^ *([0-9a-f]+): +/  \1  /'
}

machine_code() {
	if [[ $elf ]]; then show_with_callees "$symbol"; else show_saved_function; fi | sed -n 1,200p
}

show_code() {
	symbol=''
	! declare -F symbol_of >/dev/null ||
		symbol=$prefix$(cd "$output" && symbol_of "$module" "$(field step ../modules/plan export)" "$function")
	[[ $function == - ]] || side_by_side <(function_text "../modules/$module.wasm" "$function") <(machine_code)
	[[ ! $elf ]] || show_fault
}

# The runner copies the image into place, so a breakpoint in it must wait until then.
write_debugger() {
	local address='' stop
	read -r address _ < <(locate "$symbol") || true
	stop="-ex 'tbreak cpu_enter' -ex continue ${address:+-ex 'break *$((address & ~1))' -ex continue}"
	printf 'cd %q\n%s\n' "$PWD" "$(debug_command) -ex 'add-symbol-file $elf' $stop \"\$@\"" >"$commands/debug"
	printf 'To do so under gdb: bash %q\n' "$OUT/work/${commands##*/}/debug"
}
