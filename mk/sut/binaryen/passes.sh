# shellcheck shell=bash disable=SC2154
# usage: . passes.sh PREPARED WASM-OPT... -- list MODULE
#        . passes.sh PREPARED WASM-OPT... -- run MODULE [PASS...]
# Prints the passes that the lane's flags come to for a module, or runs just those that are named
# and prints the command for that.
prepared=$1 wasm_opt=()
while shift && [[ $1 != -- ]]; do wasm_opt+=("$1"); done
mapfile -t flags <"$prepared/flags"
flags=("${script_switches[@]}" "${flags[@]}")
run=("$bin"/time-limit --timeout "$COMPILE_TIMEOUT" -- "$bin"/wasm-opt-run --prepared "$prepared" --modules ../modules --module "$3")

if [[ $2 == list ]]; then
	"${run[@]}" --alone -- "${wasm_opt[@]}" "${flags[@]}" --debug=passes 2>&1 | sed -nE 's/^\[PassRunner\] +running pass: ([^ ]+)\.\.\..*/--\1/p'
	return
fi

# A level of optimisation is both a list of passes and settings that they read.
declare -A levels=([-O]='2 1' [-O0]='0 0' [-O1]='1 0' [-O2]='2 0' [-O3]='3 0' [-O4]='4 0' [-Os]='2 1' [-Oz]='2 2')
settings=()
for flag in "${flags[@]}"; do
	if [[ ${levels[$flag]-} ]]; then
		settings+=("--optimize-level=${levels[$flag]% *}" "--shrink-level=${levels[$flag]#* }")
	elif [[ $flag != --converge && $flag != -c ]] && ! grep -qxF -- "${flag%%=*}" "$prepared/passes"; then
		settings+=("$flag")
	fi
done
"${run[@]}" --print -- "${wasm_opt[@]}" "${settings[@]}" "${@:4}"
