# shellcheck shell=bash
# jit-exec alone, on images that a check with wasm2c has made.

# A case may begin with ';; flags:' for jit-exec, or ';; declines:' and a function of its first module.
test_each_case_gives_the_results_beside_it() {
	local case folder flags function emulator=()
	[[ $(uname -m) == aarch64 ]] || emulator=("$(qemu_user aarch64)")
	grade 1 check "$ROOT/tests/cases/jit-exec" ORACLE=none TIMEOUT=0.2
	for case in "$ROOT"/tests/cases/jit-exec/*.wast; do
		folder=out/work/scripts/$(grep -F "${case##*/}" out/work/suite | cut -f2)
		read -ra flags <<<"$(sed -n 's/^;; flags://p' "$case")"
		cp "$folder"/*.image/compiled .
		function=$(sed -n 's/^;; declines: //p' "$case")
		[[ ! $function ]] || printf '%s\t%s\tdeclined\tnot today\n' \
			"$(record-field --number 1 step "$folder/modules/plan" module)" "$function" >>compiled
		jit-exec --runner out/work/lanes/*/runner/runner --modules "$folder/modules" --compiled compiled --timeout 0.2 \
			--image "$folder/wasm2c-aarch64.image/script" "${flags[@]}" -- "${emulator[@]}" <"$folder/modules/plan" |
			record-field result - number outcome detail | sed 's/\t$//' | diff -u "${case%.wast}.expected" -
	done
}
