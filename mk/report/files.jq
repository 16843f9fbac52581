# Every report that is shaped from report.json. Each line starts with the name of its file.
include "common";
include "features";
include "junit";
include "text";

def into($file; lines): lines | "\($file) \(.)";

into("report.txt"; text(false; $command)),
into("summary"; text(true; $command)),
into("junit.xml"; junit),
into("features.md"; features_markdown),
(.lanes[] as $lane | into("\($lane.name).badge.svg"; badge($lane))),
into("page.json"; . + {$command, next_steps: [next_steps], changed_tools: changed_tools, feature_rows: [feature_rows], suite_words: suite_words, reaches: [reaches], doubts: [doubts]}
  | .lanes[] |= (.fates = fates) | .causes |= map(.behind_words = behind) | tojson)
