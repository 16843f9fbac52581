# The rows of findings.tsv, for a page. The named arguments are the findings' files.
def words: (. // "") | split(" ");

[inputs | split("\t")
 | {name: .[0], lanes: (.[1] | words), failures: (.[2] | tonumber), title: .[3], standing: (.[4] // ""), known_from: (.[5] // ""),
    cure: (.[6] // ""), needs: (.[7] // ""), first_release: (.[8] // ""), passes_in: (.[10] | words),
    script: $ARGS.named[.[0]], text: $ARGS.named[.[0] | sub("wast$"; "md")]}]
