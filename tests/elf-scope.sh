# shellcheck shell=bash
# elf-scope alone, on objects that are assembled here.

# Writes ./plan, with two instances of one module, whose name is $module. The runner has `provided`.
write_plan() {
	printf '(module)\n(module)\n' >twice.wast
	wast-split --modules . twice.wast | wast-assemble --modules . -- wat2wasm | wast-plan --modules . >plan
	module=$(record-field --number 1 step plan module)
	printf '%s\t-\taccepted\t\n' "$module" >compiled
	printf '.globl provided\nprovided: ret\n' | assemble - runner
}

assemble() {
	clang --target="${3:-aarch64}-linux-gnu" -x assembler -c "$1" -o "$2"
}

scope() {
	rm -rf scoped && mkdir scoped
	elf-scope --compiled compiled --objects . --to scoped runner <plan
}

test_each_case_gives_the_copies_beside_it() {
	local case number
	write_plan
	for case in "$ROOT"/tests/cases/elf-scope/*.s; do
		assemble "$case" "$module.o"
		scope | cmp - compiled
		for number in 1 2; do
			sed 1d scoped/$number.ld
			llvm-nm --format=posix --radix=d scoped/$number.o | grep -v '^\$'
		done | diff -u "${case%.s}.expected" -
	done
}

test_an_unusable_object_is_the_compilers_crash() {
	write_plan
	why_unusable() { scope | sed -n '2s/.*\tcompiler-crash\tit reported success, but its object is unusable: //p'; }
	equal "$(why_unusable)" 'there is none'
	echo text >"$module.o"
	equal "$(why_unusable)" 'it is not an ELF file'
	assemble - "$module.o" x86_64 <<<'entry: ret'
	equal "$(why_unusable)" 'it is for another machine'
	head -c 200 runner >"$module.o"
	equal "$(why_unusable)" 'it is truncated'
	equal "$(find scoped -name '*.ld')" ''
}
