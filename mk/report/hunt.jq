# The data of a hunt's page. See hunt.sh for the arguments.
def lines: split("\n") | map(select(. != ""));
def about($lane): lines | map(select(startswith("\($lane): ")) | ltrimstr("\($lane): "));

{
  $exit, $programs, $failures, $folder, $into, $commands, bugs: $bugs[0],
  problems: ($problems | lines | map(ltrimstr("wastgate: "))),
  unsorted: ($unsorted | lines | map(split("\t") | {script: .[0], lane: .[1], failures: (.[2] | tonumber), reason: .[3]})),
  lanes: ($lanes | split(" ") | map(. as $name | {$name, coverage: ($coverage | about($name)), left_out: ($left_out | about($name))}))
}
| .repeat = if any(.bugs[].name, .unsorted[].script; startswith("private/")) then "" else $repeat end
