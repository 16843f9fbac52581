# shellcheck shell=bash
# What tests are written with. A test runs in an empty folder, and any failing command fails it.

fail() {
	echo "$*" >&2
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

# needs VARIABLE...: skips the test unless each names something that exists.
needs() {
	local name
	for name; do
		[[ -e ${!name-} ]] || { echo "set $name" && exit 77; }
	done
}

# The `wastgate` command of this checkout, with the filters already built.
wastgate() {
	"$ROOT/mk/wastgate" "$@"
}
