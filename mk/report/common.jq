# What the reports share. The input of each is report.json.

def grouped: tostring | if length > 3 then (.[:-3] | grouped) + "," + .[-3:] else . end;
def counted($noun): "\(grouped) \($noun)\(if . == 1 then "" else "s" end)";
def place: if .line > 0 then "\(.path):\(.line)" else .path end;

def sections: .changes as $changes
  | .headings[] as [$kind, $heading]
  | [$changes[] | select(.kind == $kind)]
  | select(length > 0)
  | {$kind, $heading, red: .[0].red, count: (map(.directives) | add), groups: sort_by(-.directives)};

def missed_controls: .lanes[] | select(.control_detected | not)
  | "\(.name): the negative control was not detected, so no verdict of this lane can be trusted";

def outcome: ["GREEN: the gate holds", "RED: the gate does not hold", "INVALID: the run proves nothing"][.exit]
  + if .is_one_shard then ", for this shard" else "" end;
