# report.txt, or the summary of it that fits a screen.
include "common";
include "reach";

def pad($width): " " * ($width - length) + .;

def table: (transpose | map(map(length) | max)) as $widths
  | .[] | [to_entries[] | .key as $column | .value
      | if $column == 0 then . + (" " * ($widths[0] - length) // "") else pad($widths[$column] + 2) end]
  | add;

def totals:
  def row($name; count): [$name, (.lanes[] | count | grouped)];
  [["assertions", .lanes[].name], ["", .lanes[].how], row("executed"; .executed),
   row("pass"; .totals.pass), row("  by rejecting invalid modules"; .rejected_invalid),
   (select(.refused_links > 0) | row("  by refusing to link"; .refused_links)),
   row("fail"; .totals.fail),
   (blames as $blame | select(.blames[$blame] > 0) | row("  \($blame)"; .blames[$blame])),
   (select(.accepted_invalid > 0) | row("  of all these, by accepting invalid modules"; .accepted_invalid)),
   (("declined", "unsupported", "skipped") as $verdict | row($verdict; .totals[$verdict])),
   (select(.looks > 0) | row("also, looks at state that agreed"; .looks))]
  | table;

def toolchain: .lanes[]
  | "", "\(.name), \(.how)\(if .note == "" then "" else "; \(.note)" end)",
    (.tools[] | "  \(.name): \(.version) [\(.digest)]\(if .changed then ", changed since the baseline" else "" end)");

# See commands.sh for $commands.
def text($brief; $commands):
  def clip: if $brief and length > 160 then .[:157] + "..." else . end;

  def some($most; $noun; show):
    if $brief and length > $most + 1
    then (.[:$most][] | show), "  ... and \(length - $most | counted("more " + $noun)), in report.txt"
    else .[] | show end;

  def heading: "\(.heading) (\(.count | grouped))\(if .red then "" else " [notice]" end)";

  def show_group($lane; $places):
    (.directives > 1 or .finding != "") as $has_title
    | (select($has_title) | "  \($lane)\(.directives | grouped) x \(named_cause)" | clip),
      (.places[:$places][]
       | (if $has_title then "    " else "  " end) + "\(place): "
         + ("\($lane)\(if .detail == "" then .verdict else .detail end)" | clip)),
      (select(($brief | not) and .places[0].line > 0) | .directives - (.places[:$places] | length)
       | select(. > 0) | "    ... and \(grouped) more, in verdicts.tsv");

  def show_section($lanes; $groups; $places):
    heading,
    (.red as $red | .groups | some(if $red then $groups else 1 end; "cause";
      show_group(if $lanes > 1 then "\(.lane): " else "" end; if $brief | not then 50 elif $red then $places else 1 end))),
    "";

  # The red sections share some twenty lines, and beside them most notices get only their heading.
  def changes: (.lanes | length) as $lanes
    | [sections] as $sections
    | ([$sections[] | select(.red)] | {sections: length, groups: ([.[].groups[]] | length)}) as $red
    | ([6 / ([$red.sections, 1] | max) | floor, 1] | max) as $groups
    | def is_minor: $brief and $red.sections > 0 and (.red | not) and .kind != "new-decline";
      ($sections[] | select(is_minor | not)
       | show_section($lanes; $groups; if $red.groups <= 2 then 6 elif $red.groups <= 4 then 3 else 1 end)),
      ([$sections[] | select(is_minor) | heading] | select(. != []) | .[], "");

  def what_became: [.lanes[] | {name, rows: fates} | select(.rows != [])]
    | some(2; "lane"; "What became of the baseline's directives: \(.name)", "  " + (.rows | table), "");

  def ranked($most; ranking): .lanes[].name as $lane | {causes, $lane} | ranking
    | "", "\(.heading) in \($lane), by \(if .is_estimate then "an estimate of the assertions that mending each would unlock" else "the assertions that each stops" end)",
      (.worth_showing as $worth | .reasons | if $brief then .[:$worth] else . end
       | some($most; "reason";
           ("\(if .gain > 0 then .gain | grouped else "-" end | pad(8))  \(named_cause)\(if $brief then "" else "  [\(.places[0] | place)]" end)",
            (.note | select(. != "") | "          \(.)")) | clip));

  def causes:
    if $brief then
      select(.exit != 1 and (.lanes | length) == 1)
      | ranked(3; declines(.lane)), ranked(1; crashes(.lane)), ranked(1; skips(.lane))
    else
      (blames as $blame | ranked(0; ranking(.lane; "Failures, known or not (\($blame))"; .blame == $blame))),
      ranked(0; declines(.lane)), ranked(0; crashes(.lane)), ranked(0; unsupported(.lane)), ranked(0; skips(.lane))
    end;

  def notes: .lanes[] | select(.note != "") | "\(.name): \(.note)";

  def advice:
    (select(.changes != [] or any(.lanes[].tools[]; .changed and .name == "flags")) | changed_tools
     | select(. != []) | "Changed since the baseline: \(join(", "))"),
    (next_steps($commands) | "\(.[0]): \($commands.program) \(.[1])\($commands.out)");

  (.problems | some(8; "problem"; .)), missed_controls,
  (select(.problems != [] or any(.lanes[]; .control_detected | not)) | ""),
  changes, what_became, totals, causes, (select($brief | not) | toolchain),
  ([reaches($brief) | clip] | select(. != []) | "", some(14; "line"; .)),
  ([bare_traps] | select(. != []) | "", some(3; "call"; .)),
  ([doubts] | select(. != []) | "", some(3; "reason"; .)),
  "", ([notes | select($brief)] | some(4; "note"; .)), advice, outcome;
