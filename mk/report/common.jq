# What the reports share. The input of each is report.json.

def grouped: tostring | if length > 3 then (.[:-3] | grouped) + "," + .[-3:] else . end;
def counted($noun): "\(grouped) \($noun)\(if . == 1 then "" else "s" end)";
def place: if .line > 0 then "\(.path):\(.line)" else .path end;
def shell_word: if test("^[\\w./:-]+$") then . else @sh end;

def blames: "miscompile", "unconfirmed", "emulator", "left-open", "wrong-expectation";

# Groups in the order in which they deserve attention: miscompiles, findings, and then the largest.
def by_urgency: sort_by([.blame != "miscompile", .finding == "", -.directives]);
def named_cause: .cause + if .finding == "" then "" else " (findings/\(.finding))" end;

def sections: .changes as $changes
  | .headings[] as [$kind, $heading]
  | [$changes[] | select(.kind == $kind)]
  | select(length > 0)
  | {$kind, $heading, red: .[0].red, count: (map(.directives) | add), groups: by_urgency};

def missed_controls: .lanes[] | select(.control_detected | not)
  | "\(.name): the negative control was not detected, so no verdict of this lane can be trusted";

def outcome: ["GREEN: the gate holds", "RED: the gate does not hold", "INVALID: the run proves nothing"][.exit]
  + if .is_one_shard then ", for this shard" else "" end;

# Of a lane: what the directives in each listed state have become, as rows of cells. Empty if none has moved.
def fates:
  def name: if . == "absent" then "gone" else . end;
  [.fates | del(.absent) | to_entries[] | select(.value[.key] < (.value | add))] as $moved
  | [$moved[0].value // {} | keys_unsorted[] | select(any($moved[].value[.]; . > 0))] as $states
  | if $moved == [] then []
    else [["listed as", "in all", ($states[] | "now \(name)")],
          ($moved[] | [.key, (.value | add | grouped), (.value[$states[]] | grouped)])]
    end;

# Of a cause: what else its assertions need that the lane has run nowhere, or that it has none.
def note_on_cause:
  if .assertions == 0 then "it stops \(.directives | counted("directive")), but no assertion"
  elif (.alone // .assertions) == .assertions then ""
  else "of the \(.assertions | grouped) that it stops, "
    + (.behind | sort_by(-.assertions)
       | [(.[:3] | to_entries[] | .key as $place | .value
           | "\(.assertions | grouped) \(if $place == 0 then "also " else "" end)need\(if .assertions == 1 then "s" else "" end) \(.need)"),
          (select(length > 3) | "and some need more")]
       | join(", "))
  end;

# A lane's causes that are wanted, by the assertions that mending each would gain. For declines that is an estimate.
# The first few that are `worth_showing` gain something, or, if none does, stop something.
def ranking($lane; $heading; wanted):
  [.causes | to_entries[] | .value + {place: .key} | select(.lane == $lane and wanted)
   | . + {gain: (.alone // .assertions), note: note_on_cause}]
  | select(length > 0)
  | {$heading, is_estimate: (.[0].kind == "clean-decline"), reasons: sort_by(-.gain, -.assertions),
     worth_showing: first((map(select(.gain > 0)), map(select(.assertions > 0)), .) | length | select(. > 0))};

def declines($lane): ranking($lane; "Declines"; .kind == "clean-decline");
def crashes($lane): ranking($lane; "Compiler crashes"; .kind == "compiler-crash");
def unsupported($lane): ranking($lane; "Unsupported"; .kind == "not-modelled");
def skips($lane): ranking($lane; "Skipped"; .kind == "not-applicable");

# What no oracle could settle, or only one, with the setting that would settle it.
def doubts: .doubts | sort_by(-.directives)[]
  | (if .directives == 1 then "is" else "are" end) as $are
  | if .blame == "unconfirmed" then "\(.directives | counted("failure")) \($are) unconfirmed"
    elif .blame == "" then "\(.directives | counted("skipped directive")) \($are) in doubt"
    else "\(.directives | counted("failure")) \($are) confirmed only once" end
    + (if .doubt == "" then "" else ": \(.doubt)" end)
    + (if .remedy == "" then "." else ". To confirm, set \(.remedy)" end);

def changed_tools:
  def flags: if . == "" then "none" else . end;
  [.lanes[].tools[] | select(.changed)
   | if .name == "flags" then "flags (from \(.was | flags) to \(.version | flags))" else .name end]
  | unique;

# What to do next, as pairs of a purpose and a goal. See commands.sh for $commands.
def next_steps($commands):
  ($commands.scripts + $commands.settings) as $typed
  | (.lanes | reverse | max_by(.red).name) as $worst
  | (first([sections | select(.red) | .groups[]] | (.[] | select(.lane == $worst)), .[] | .places[] | select(.line > 0))
   | ["To look into one\(if $commands.source == "merge" then ", with the settings that the shards had" else "" end)",
      "explain AT=\(place | shell_word)"]),
  (first(.changes[] | select(.kind == "low-reach").places[0].path) as $path | first(.modules[] | select(any(.scripts[]; . == $path)))
   | ["To reach more of your module, record a real run of it",
      "record \(if .is_command and ($path | endswith(".wasm")) then "\($path | shell_word) ARGS='...'" else "RUN='npm test'" end) INTO=tests/recorded"]),
  (select(.blames.miscompile > 3 and .exit == 1 and all(.causes[]; .finding == "") and $commands.source != "merge")
   | ["To group the miscompiles into bugs", "triage"]),
  if .problems != [] or any(.lanes[]; .control_detected | not) or $commands.source == "check-expectations" then empty
  elif any(.lanes[]; .red > 0 and any(.baselines[]; .exists))
  then ["To record what is red as known", "baseline-update ACCEPT=\"reason\"\($typed)"]
  elif any(.lanes[].baselines[]; .exists | not) then ["To write the first baseline", "baseline-update\($typed)"]
  elif .changes != [] then ["To record these changes", "baseline-update\($typed)"]
  else empty end;
