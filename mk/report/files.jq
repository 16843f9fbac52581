# Every report that is shaped from report.json. Each line starts with the name of its file.
include "common";
include "features";
include "junit";
include "page";
include "text";

def into($file; lines): lines | "\($file) \(.)";

# The same verdicts give the same report.txt, whatever was typed.
into("report.txt"; text(false; $commands + {out: "", scripts: "", settings: ""})),
into("summary"; text(true; $commands)),
into("junit.xml"; junit),
into("features.md"; features_markdown),
(.lanes[] as $lane | into("\($lane.name).badge.svg"; badge($lane))),
into("page.json"; page($commands; $bugs[0]) | tojson)
