# shellcheck shell=bash disable=SC2154
# What tests are written with. A test runs in an empty folder, and any failing command fails it.

# The mark fails the test even where `set -e` would pass over the status.
fail() {
	echo "$*" >&2
	: >"$failure_mark"
	return 1
}

# exits STATUS COMMAND...: runs it, with its output in the files `stdout` and `stderr`.
exits() {
	local status=0
	"${@:2}" >stdout 2>stderr || status=$?
	((status == $1)) || fail "status $status, not $1, from ${*:2}:" "$(tail -n 30 stdout stderr)"
}

equal() {
	[[ $1 == "$2" ]] || fail "got:"$'\n'"$1"$'\n'"not:"$'\n'"$2"
}

# holds FILE TEXT, and lacks FILE TEXT.
holds() {
	grep -qaF -- "$2" "$1" || fail "$1 lacks '$2':"$'\n'"$(head -n 40 "$1")"
}

lacks() {
	[[ -e $1 ]] || fail "there is no $1"
	! grep -aF -- "$2" "$1" >&2 || fail "$1 holds '$2'"
}

no_process_is_left() {
	local process
	for process in /proc/[0-9]*; do
		[[ $(readlink "$process/cwd") != "$PWD/out"* ]] || fail "left behind: $(tr '\0' ' ' <"$process/cmdline")"
	done
}

# linger SECONDS: prints code for a child that outlives its parent, and leaves a mark if it is let finish.
linger() {
	printf '(sleep %s && touch %q)' "$1" "$PWD/lingered"
}

nothing_lingered() {
	no_process_is_left
	[[ ! -e lingered ]] || fail "a process ran on past its time limit"
}

# needs VARIABLE...: skips the test unless each names something that exists.
needs() {
	local name
	for name; do
		[[ -e ${!name-} ]] || { echo "set $name" && exit 77; }
	done
}

# qemu_user CPU: the path of its emulator, by whichever name this distribution has.
qemu_user() {
	type -P "qemu-$1-static" || type -P "qemu-$1"
}

# The `wastgate` command of this checkout, with the filters already built.
wastgate() {
	"$ROOT/mk/front/wastgate" "$@"
}

# Gives ./out the runner and the digests that an earlier test has made, which saves most of a run.
warm_out() {
	[[ ! -e out ]] || return 0
	(
		flock 9
		[[ -e $SCRATCH/warm/report.json ]] ||
			wastgate check SUT=wasm2c "OUT=$SCRATCH/warm" "$ROOT/mk/source/control.wast" >/dev/null
	) 9>"$SCRATCH/warm.lock"
	cp -a "$SCRATCH/warm" out
}

# grade STATUS GOAL [ARGUMENT...]: with wasm2c, unless SUT= is among the arguments.
grade() {
	warm_out
	exits "$1" wastgate "$2" SUT=wasm2c "${@:3}"
}

# The line and verdict of each row of the last run that is not a pass, on one line.
not_passing() {
	awk -F'\t' '$5 != "pass" { print $3 ":" $5 }' out/verdicts.tsv | xargs
}

# detail_at LINE
detail_at() {
	awk -F'\t' -v line="$1" '$3 == line { print $6 }' out/verdicts.tsv
}

# wrap_wasm2c CODE: writes ./compiler, which runs wasm2c and then the code, with its C file in $c.
# Each run adds a line to ./runs.
wrap_wasm2c() {
	cat >compiler <<-END
		#!/bin/bash
		echo "\$*" >>$(printf %q "$PWD/runs")
		wasm2c "\$@" || exit
		c=\${*: -1}
		[[ \$c == *.c ]] || exit 0
		${1:-:}
	END
	chmod +x compiler
}

# split_into FOLDER SCRIPT: its modules and records, as the first stage leaves them.
split_into() {
	rm -rf "$1" && mkdir -p "$1"
	wast-split --modules "$1" "$2" >"$1/split"
	wast-assemble --modules "$1" --unchecked --no-check -- wat2wasm <"$1/split" | wast-plan --modules "$1" >"$1/plan"
}

# Two modules, for the tests of the gate.
write_sums() {
	cat >"$1" <<-'END'
		(module
		  (func (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1)))
		  (func (export "mul") (param i32 i32) (result i32) (i32.mul (local.get 0) (local.get 1))))
		(assert_return (invoke "add" (i32.const 2) (i32.const 3)) (i32.const 5))
		(assert_return (invoke "add" (i32.const 2) (i32.const 0)) (i32.const 2))
		(assert_return (invoke "mul" (i32.const 2) (i32.const 3)) (i32.const 6))
		(module (func (export "spare") (result i32) (i32.const 77)))
		(assert_return (invoke "spare") (i32.const 77))
	END
}

# shellcheck disable=SC2016,SC2034
readonly BREAK_ADD='sed -i "s/i0 += \(\w*i1\)/i0 -= \1/" "$c"' BREAK_MUL='sed -i "s/i0 \*= /i0 |= /" "$c"'

# For oracle-exec's --offered, as one word.
wabt_flags() {
	spectest-interp --help | grep -o -- '--enable-[a-z0-9-]*' | paste -sd,
}
