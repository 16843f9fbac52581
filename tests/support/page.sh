# shellcheck shell=bash
# Looks at a page in headless Chromium. browser.mjs says what a script can do there.

# in_page [PAGE [WIDTH [light|dark]]] <SCRIPT: prints what the script returns.
in_page() {
	timeout 120 "$TEST_CACHE/nodejs-26.10.0/bin/node" "$ROOT/tests/support/browser.mjs" "${1:-out/report.html}" "${@:2}"
}

# page_says [PAGE [WIDTH [light|dark]]] -- LINE... <SCRIPT
page_says() {
	local arguments=()
	while [[ $1 != -- ]]; do arguments+=("$1") && shift; done
	equal "$(in_page "${arguments[@]}")" "$(printf '%s\n' "${@:2}")"
}

# read_page [PAGE]: leaves all the text that a reader can see in ./page.
read_page() {
	in_page "$@" <<<'return document.body.innerText' >page
}

# run_printed STATUS GOAL [PAGE]: copies the page's first command with that goal, by its button, and runs it.
run_printed() {
	local command
	command=$(in_page "${@:3}" <<<"return copied(all('.command').find((each) => each.innerText.startsWith('wastgate $2')).lastChild)")
	exits "$1" eval "$command"
}
