# report.txt, and with $brief the summary that fits a screen. $make is how the user runs a goal.
include "common";

def pad($width): " " * ($width - length) + .;
def clip: if $brief and length > 160 then .[:157] + "..." else . end;

def some($most; $noun; show):
  if $brief and length > $most + 1
  then (.[:$most][] | show), "  ... and \(length - $most | counted("more " + $noun)), in report.txt"
  else .[] | show end;

def table: (transpose | map(map(length) | max)) as $widths
  | .[] | [to_entries[] | .key as $column | .value
      | if $column == 0 then . + (" " * ($widths[0] - length) // "") else pad($widths[$column] + 2) end]
  | add;

def heading: "\(.heading) (\(.count | grouped))\(if .red then "" else " [notice]" end)";

def show_section($lanes; $groups; $places):
  heading,
  (.red as $red | .groups | some(if $red then $groups else 1 end; "cause";
    (if $lanes > 1 then "\(.lane): " else "" end) as $lane
    | (select(.directives > 1) | "  \($lane)\(.directives | grouped) x \(.cause)" | clip),
      ((if .directives > 1 then "    " else "  " end) as $indent
       | .places[:if $brief then (if $red then $places else 1 end) else 50 end][]
       | "\($indent)\(place): " + ("\($lane)\(if .detail == "" then .verdict else .detail end)" | clip)))),
  "";

# The red sections share some twenty lines, and beside them most notices get only their heading.
def changes: (.lanes | length) as $lanes
  | [sections] as $sections
  | ([$sections[] | select(.red)] | {sections: length, groups: ([.[].groups[]] | length)}) as $red
  | ([6 / ([$red.sections, 1] | max) | floor, 1] | max) as $groups
  | ($sections | map(select($brief and $red.sections > 0 and (.red | not) and .kind != "new-decline"))) as $minor
  | (($sections - $minor)[] | show_section($lanes; $groups; if $red.groups <= 2 then 6 elif $red.groups <= 4 then 3 else 1 end)),
    ($minor[] | heading), (select($minor != []) | "");

def totals:
  [["assertions", .lanes[].name], ["", .lanes[].how], ["executed", (.lanes[].executed | grouped)],
   (("pass", "fail", "declined", "unsupported", "skipped") as $verdict
    | [$verdict, (.lanes[].totals[$verdict] | grouped)],
      if $verdict == "pass" then ["  by rejecting invalid modules", (.lanes[].rejected_invalid | grouped)]
      elif $verdict == "fail" and .accepted_invalid > 0
      then ["  by accepting invalid modules", (.lanes[].accepted_invalid | grouped)]
      else empty end)]
  | table;

def ranked($kind; $heading; $most): . as $report
  | .lanes[].name as $lane
  | [$report.causes[] | select(.kind == $kind and .lane == $lane)] | sort_by(-.assertions)
  | select(length > 0)
  | "", "\($heading), by the assertions each costs: \($lane)",
    some($most; "reason"; "\(.assertions | grouped | pad(8))  \(.cause)\(if $brief then "" else "  [\(.places[0] | place)]" end)" | clip);

def causes:
  if $brief then
    select(.exit != 1 and (.lanes | length) == 1)
    | ranked("clean-decline"; "Declines"; 3), ranked("compiler-crash"; "Compiler crashes"; 1)
  else
    ranked("ran-wrong"; "Failures, known or not"; 0), ranked("accepted-invalid"; "Invalid modules accepted"; 0),
    ranked("clean-decline"; "Declines"; 0), ranked("compiler-crash"; "Compiler crashes"; 0),
    ranked("not-modelled"; "Unsupported"; 0), ranked("not-applicable"; "Skipped"; 0)
  end;

def toolchain: .lanes[]
  | "", "\(.name), \(.how)\(if .note == "" then "" else "; \(.note)" end)",
    (.tools[] | "  \(.name): \(.version) [\(.digest)]\(if .changed then ", changed since the baseline" else "" end)");

def advice:
  ([.lanes[].tools[] | select(.changed) | .name] | unique) as $changed
  | (select($changed != [] and .changes != []) | "Changed since the baseline: \($changed | join(", "))"),
    (first(sections | select(.red) | .groups[].places[] | select(.line > 0))
     | "To look into one: \($make) explain AT=\(place | if test("^[\\w./:-]+$") then . else @sh end)"),
    if .exit == 2 then empty
    elif any(.lanes[].baselines[]; .exists | not) then "No baseline yet; to write one: \($make) baseline-update"
    elif any(.changes[]; .red) then "To record what is red as known: \($make) baseline-update ACCEPT=\"reason\""
    elif .changes != [] then "To record these changes: \($make) baseline-update"
    else empty end;

(.problems | some(8; "problem"; .)), missed_controls,
(select(.problems != [] or any(.lanes[]; .control_detected | not)) | ""),
changes, totals, causes, (select($brief | not) | toolchain), "", advice, outcome
