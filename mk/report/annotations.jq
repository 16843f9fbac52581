# Workflow commands for GitHub, which shows ten of each level for a step. It finds files from $root,
# and ours are from $start.
include "common";

def data: gsub("%"; "%25") | gsub("\r"; "%0D") | gsub("\n"; "%0A");
def property: data | gsub(":"; "%3A") | gsub(","; "%2C");

def annotation($level; $title):
  "::\($level) file=\(.path | if startswith("/") then . else $start + . end | ltrimstr($root) | property),line=\([.line, 1] | max),title=\($title | property)::\(.detail | data)";

# One for each cause comes before a second for any.
def annotations($red; $level):
  [sections | select(.red == $red and .kind != "unlisted-pass") | .heading as $heading | .groups[] | "\($heading): \(.lane)" as $title
   | .places[:10] | to_entries[] | {key, text: (.value | annotation($level; $title))}]
  | sort_by(.key)[:10][].text;

((.problems[], missed_controls) | "::error::\(data)"), annotations(true; "error"), annotations(false; "notice")
