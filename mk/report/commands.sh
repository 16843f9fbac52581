# shellcheck shell=bash
# What a command in a report must add to its goal, to work as it is printed.

# add_word VARIABLE PREFIX TEXT: quotes the text for the shell if it needs that, and then for JSON.
add_word() {
	local word=$3
	[[ $word != *[!A-Za-z0-9_./:,+=@%-]* ]] || word=${word@Q}
	word=${word//\\/\\\\}
	printf -v "$1" '%s %s%s' "${!1}" "$2" "${word//\"/\\\"}"
}

# describe_commands NAMES: prints JSON with the `program` that runs goals, and what was typed: the setting `out`,
# the `scripts`, and all other `settings` but those named. Each of their words follows a space.
describe_commands() {
	local LC_ALL=C program=make source=check out='' scripts='' settings='' name variable i
	[[ ! ${WASTGATE_COMMAND-} ]] || program=wastgate
	[[ ! ${SHARDS-} ]] || source=merge
	[[ ! ${CHECKS_EXPECTATIONS-} ]] || source=check-expectations
	for ((i = 0; i < ${WASTGATE_PATHS:-0}; i++)); do
		variable=WASTGATE_PATH_$i
		case ${!variable} in
		-* | [!/]*=*) add_word scripts ./ "${!variable}" ;;
		*) add_word scripts '' "${!variable}" ;;
		esac
	done
	for name in $WASTGATE_TYPED; do
		[[ " $1 V HOSTS WASTGATE_BIN ${scripts:+SUITE SUITE_FILE} " != *" $name "* ]] || continue
		variable=${name//[-.]/_}
		case $name in
		OUT) add_word out OUT= "$OUT" && continue ;;
		# A report may be published, and the way to a board may hold a password.
		RUNNER) add_word settings RUNNER= ... && continue ;;
		*.sut) variable=VARIANT_${variable%sut}SUT ;;
		*.flags) variable=VARIANT_${variable%flags}FLAGS ;;
		esac
		add_word settings "$name=" "${!variable-}"
	done
	printf '{"program": "%s", "source": "%s", "out": "%s", "scripts": "%s", "settings": "%s"}\n' \
		"$program" "$source" "$out" "$scripts" "$settings"
}
