# shellcheck shell=bash disable=SC2154
# For show.sh, in the lane's results: the values, the code, the fault, and how to run it again.
bin=../../../bin image=../$lane.image
result_of() { sed -n "${number}p" "$1" | cut -f2,3 | sed "s/^/$2\t/"; }

echo
{
	field ../modules/directives 9 | sed 's/ /\t/; s/^/expected\t/'
	result_of results actual
	[[ -e opinions ]] || ! declare -F ask_oracle >/dev/null || ask_oracle >opinions
	[[ ! -e opinions ]] || result_of opinions oracle
} | $bin/value-show
[[ -d $image ]] || return 0

instance=$(field ../modules/plan 6)
((instance)) || instance=$number
module=$(sed -n "${instance}p" ../modules/plan | cut -f7)
elf=$image/script.elf prefix=$instance.
[[ ! -e $image/$module.map ]] || elf=$image/$module.o prefix=''

disassemble() {
	"${OBJDUMP:-llvm-objdump}" -d --no-show-raw-insn "${objdump_flags[@]}" "$@" "$elf" | tr '\t' ' ' |
		sed -nE 's/^[0-9a-f]+ <(.*)>:$/\1:/p; s/^ *([0-9a-f]+): +/  \1  /p'
}

function=$(field ../modules/plan 9)
symbol=$prefix$(cd "$image" && symbol_of "$module" "$(field ../modules/plan 8)" "$function")
if [[ $function != - ]]; then
	# An export is often a thin wrapper, so those that it calls are shown too.
	callees=$(disassemble --disassemble-symbols="$symbol" 2>/dev/null | grep -oP "<\K\Q$prefix\E[^+>]+(?=>)" | sort -u) || true
	echo
	pr -mt -w 140 <("${WASM2WAT:-wasm2wat}" --enable-all --no-debug-names "../modules/$module.wasm" 2>&1 |
		awk -v start="  (func (;$function;)" '/^  \(/ { is_inside = index($0, start) == 1 } is_inside' | sed -n 1,200p) \
		<(disassemble --disassemble-symbols="$symbol,${callees//$'\n'/,}" 2>/dev/null | sed -n 1,200p) | expand
fi

registers=$(execute "${isolate[@]}" --only "$number" --job replay-job | cut -f5)
if [[ $registers =~ ^pc=(0x[0-9a-f]+) ]]; then
	printf '\nIt stopped at:\n'
	disassemble --start-address=$((BASH_REMATCH[1])) --stop-address=$((BASH_REMATCH[1] + 4)) 2>/dev/null |
		grep -m 2 . || echo "  ${BASH_REMATCH[1]}, outside the compiled code"
	xargs -n 4 printf '  %-24s%-24s%-24s%s\n' <<<"$registers"
fi

# The runner copies the image into place, so a breakpoint in it must wait until then.
address=$(awk -F'\t' -v name="$symbol" '$1 == "image" { base = $2 } $4 == name { print base "+" $2 }' "${elf%.*}.map")
stop="-ex 'tbreak call_begin' -ex continue ${address:+-ex 'break *$(((address) & ~1))' -ex continue}"
{
	printf 'cd %q\n' "$PWD"
	declare -f execute
	echo "execute ${isolate[*]} --only $number"
} >../../../explain/replay
printf 'cd %q\n%s\n' "$PWD" "$(debug_command) -ex 'add-symbol-file $elf' $stop \"\$@\"" >../../../explain/debug
printf '\nTo replay it alone: bash %q\nTo do so under gdb: bash %q\n' "$OUT"/work/explain/{replay,debug}
