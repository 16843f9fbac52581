# The data of a check's page: report.json, less what the page has in its rows, and with the words that other reports use too.
include "common";
include "features";
include "reach";

# Those of triage's findings that this run has. The baseline may have changed since, so the gate says which are new.
def current($bugs): [.causes[].finding] as $met | [.changes[] | select(.red).finding] as $red
  | $bugs | map(select(.name | IN($met[])) | . + if .name | IN($red[]) then {standing: "new", known_from: ""} else {standing: "known"} end);

def page($commands; $bugs): . as $report
  | . + {
      $commands, folder: "findings", bugs: current($bugs),
      next_steps: [next_steps($commands)], changed_tools: changed_tools, doubts: [doubts], bare_traps: [bare_traps],
      feature_rows: [feature_rows], suite_words: suite_words,
      changes: (.changes | map(. + {places: .places[:3]})),
      scripts: (.scripts | map(. + {notes: [.program // empty | program_lines | ltrimstr("  ") | select(startswith("its script") | not)]})),
      causes: (.causes | map({lane, cause, finding})),
      lanes: (.lanes | map(.name as $lane | . + {fates: fates, rankings: [
        $report | declines($lane), crashes($lane), unsupported($lane), skips($lane)
        | .reasons |= map({place, cause, gain, assertions, note})]}))
    };
