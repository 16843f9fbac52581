# The data of a check's page: report.json, less what the page has in its rows, and with the words that other reports use too.
include "common";
include "features";

def page($commands; $bugs): . as $report
  | ([.causes[].finding] | unique) as $findings
  | . + {
      $commands, folder: "findings", bugs: ($bugs | map(select(.name | IN($findings[])))),
      next_steps: [next_steps($commands)], changed_tools: changed_tools, doubts: [doubts],
      feature_rows: [feature_rows], suite_words: suite_words,
      changes: (.changes | map(. + {places: .places[:3]})),
      causes: (.causes | map({lane, cause, finding})),
      lanes: (.lanes | map(.name as $lane | . + {fates: fates, rankings: [
        $report | declines($lane), crashes($lane), unsupported($lane), skips($lane)
        | .reasons |= map({place, cause, gain, assertions, note})]}))
    };
