# shellcheck shell=bash
# What a command in a report must add to its goal, to work as it is printed.

# describe_commands NAMES: prints JSON, with the `program` that the user runs goals with, the setting of `out`, and the
# `scripts` and other `settings` that were typed, but for those named. Each word of the last three follows a space.
describe_commands() {
	local program=make out='' scripts='' settings='' name variable i
	[[ ! ${WASTGATE_COMMAND-} ]] || program=wastgate
	for ((i = 0; i < ${WASTGATE_PATHS:-0}; i++)); do
		variable=WASTGATE_PATH_$i
		[[ ${!variable} == [!/]*=* || ${!variable} == -* ]] && name=./${!variable} || name=${!variable}
		printf -v scripts '%s %q' "$scripts" "$name"
	done
	for name in $WASTGATE_TYPED; do
		[[ " $1 V HOSTS " != *" $name "* && $name != WASTGATE_BIN && (! $scripts || $name != SUITE?(_FILE)) ]] || continue
		variable=${name//[-.]/_}
		[[ $name != *.* ]] || { variable=VARIANT_${variable/%_sut/_SUT} && variable=${variable/%_flags/_FLAGS}; }
		case $name in
		OUT) printf -v out ' OUT=%q' "$OUT" ;;
		# A report may be published, and the way to a board may hold a password.
		RUNNER) settings+=' RUNNER=...' ;;
		*) printf -v settings '%s %s=%q' "$settings" "$name" "${!variable-}" ;;
		esac
	done
	# %q leaves no control character, so only these two need a backslash.
	for name in out scripts settings; do
		variable=${!name//\\/\\\\}
		printf -v "$name" %s "${variable//\"/\\\"}"
	done
	printf '{"program": "%s", "out": "%s", "scripts": "%s", "settings": "%s", "is_merge": %s}\n' \
		"$program" "$out" "$scripts" "$settings" "$([[ ${SHARDS-} ]] && echo true || echo false)"
}
