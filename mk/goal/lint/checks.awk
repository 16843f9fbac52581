# usage: awk -f checks.awk FILE...
# Refuses the lines of a test that cannot fail it. Under `set -e` those are `! command`, and a check
# that `&&` follows, unless a `||` or an `if` takes up the status.
BEGIN {
	check = "^([A-Z_]+=[^ ]* +)*(holds|lacks|equal|exits|grade|gate|planted|refused|grep|cmp|diff|test|kill|wait|jq|\\[|CONDITION)( |$)"
}

# Adds the line to `code`, less its comment and what is in quotes. `open` has the quotes and
# substitutions that are open, the innermost last.
function take(line,    i, letter, inner) {
	for (i = 1; i <= length(line); i++) {
		letter = substr(line, i, 1)
		inner = substr(open, length(open))
		if (letter == "\\" && inner != "'")
			i++
		else if (letter == (inner == "(" ? ")" : inner))
			open = substr(open, 1, length(open) - 1)
		else if (inner == "'")
			continue
		else if (letter == "(" && (inner == "(" || substr(line, i - 1, 1) ~ /[$<]/))
			open = open letter
		else if (inner == "\"")
			continue
		else if (letter ~ /["']/)
			open = open letter
		else if (letter == "#" && (i == 1 || substr(line, i - 1, 1) ~ /[ \t]/))
			break
		else if (open == "")
			code = code letter
	}
}

function judge(statement,    links, count, i) {
	if (statement ~ /\|\||^[ \t]*(if|elif|while|until) /)
		return
	count = split(statement, links, "&&")
	for (i = 1; i <= count; i++) {
		sub(/^([ \t({]|then |else |do |[a-z_]+\(\))+/, "", links[i])
		if (links[i] ~ /^! / || (i < count && links[i] ~ check)) {
			print FILENAME ":" FNR ": this check cannot fail the test; give it a line of its own, with no !" >"/dev/stderr"
			status = 1
			return
		}
	}
}

FNR == 1 { open = code = here_end = "" }

here_end != "" {
	if ($1 == here_end)
		here_end = ""
	next
}

{
	take($0)
	if (match($0, /[^<]<<-?'?[A-Z]+/)) {
		here_end = substr($0, RSTART + 1, RLENGTH - 1)
		gsub(/[^A-Z]/, "", here_end)
	}
	if (open != "" || $0 ~ /(\\|&&|\|)$/)
		next
	gsub(/\[\[ ([^]]|\][^]])* \]\]|\(\(([^)]|\)[^)])*\)\)/, "CONDITION", code)
	count = split(code, statements, ";")
	for (each = 1; each <= count; each++)
		judge(statements[each])
	code = ""
}

END { exit status }
