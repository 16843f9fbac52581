# How much of each of the user's modules ran, as lines of text.
include "common";

def percent($of): if $of == 0 then 100 else . * 100 / $of | floor end;

# Of strings: the first few, or all if $most is null.
def listed($most):
  (.[:$most] | join(", ")) + if $most and length > $most then ", and \(length - $most | grouped) more" else "" end;

def idle_exports($most): .idle_exports | group_by(.why) | sort_by(-length)[]
  | "    \(if length == 1 then "an export" else "\(length | grouped) exports" end) never ran (\(.[0].why)): \(map(.name) | listed($most))";

def largest_unreached($functions; $most):
  [.reached | to_entries[] | select(.value == 0) | $functions[.key]] | sort_by(-.size)[:$most]
  | select(length > 0) | "    largest functions not reached: " + (map("\(.name) (\(.size | counted("byte")))") | join(", "));

# Of a module. Lanes that ran the same share their lines.
def lane_lines($names; $brief): . as $whole
  | [.lanes | to_entries[] | {name: $names[.key], reach: .value}] | group_by(.reach) | sort_by(.[0].reach.blocks_reached)[]
  | (map(.name) | join(", ")) as $who | .[0].reach
  | "  \($who) ran \(if .calls_run == 0 then "none" elif .calls_run == $whole.calls then "all" else .calls_run | grouped end) of the calls"
    + if .calls_run + .blocks_reached == 0 then ""
      elif .gap != "" and .blocks_reached == 0 then ". What they reached is not known, since \(.gap)"
      else ", and reached \(if .gap == "" then "" else "at least " end)\(.blocks_reached | percent($whole.blocks))% of it:"
        + " \(.functions_reached | grouped) of \($whole.functions | length | counted("function")),"
        + " \(.blocks_reached | grouped) of \($whole.blocks | counted("block"))" end,
    (select(.gap != "" and .blocks_reached > 0) | "    it may be more, since \(.gap)"),
    idle_exports(if $brief then 6 else null end),
    (select(.blocks_reached > 0 and .gap == "") | largest_unreached($whole.functions; if $brief then 3 else 10 end));

def program_lines:
  (select(.endless + .open > 0)
   | "  dropped: \(.endless | counted("call")) that did not end within the budget, and \(.open | grouped) that the spec leaves open"),
  (select(.calls_per_look > 1) | "  its memory and globals are compared only once in \(.calls_per_look | grouped) calls, since comparing them takes long"),
  (select(.memories > 1) | "  only the first of its \(.memories) memories is compared; the others are seen through results"),
  (select(.change != "") | "  changed for the compiler: exports were added for \(.change)"),
  "  its script is programs/\(.script), beside the reports";

# The module of which least ran comes first.
def reaches($brief): [.lanes[].name] as $names
  | (reduce (.scripts[] | select(.program)) as $script ({}; .[$script.path] = $script.program)) as $programs
  | .modules | sort_by(([.lanes[].blocks_reached] | min) / (.blocks + 1))[]
  | "\(.path)\(.scripts | length - 1 | if . > 0 then " and \(counted("more script")) of its module" else "" end): "
    + if .kind == "own" then "\(.calls | counted("call")) of yours" else .kind as $kind | .calls | counted("\($kind) call") end,
    lane_lines($names; $brief),
    (select(.scripts | length == 1) | $programs[.path] // empty | program_lines);

# A call with no expectation is expected to end as it does on the oracle, which may not be what was meant.
def bare_traps: .scripts[] | .path as $path | .bare_traps[]?
  | "\($path):\(.line): your call of \"\(.export)\" does not return (\(.how)), so that is what is expected of it."
    + " If you meant that, write it as an assertion.";
