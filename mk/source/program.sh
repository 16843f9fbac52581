# shellcheck shell=bash
# usage: . program.sh NAME
# Writes programs/NAME/generated.wast, and beside it the record `reach`.
source=programs/$1 scratch=program-scratch/$1
{ IFS= read -r name && IFS= read -r file; } <"$source/names"
rm -rf "$scratch" && mkdir -p "$scratch/samples"
# shellcheck source=/dev/null
(. home/mk/stage/split.sh "$source")
bin/program-gen --source "$source" --name "$name" --script "$1" --file "$file" --reach "$source/reach" \
	--probe "$scratch/script.wast" --samples "$scratch/samples" \
	-- bash home/mk/source/answer.sh "$scratch" --advise >"$scratch/calls"
mv "$scratch/calls" "$scratch/script.wast"
bash home/mk/source/expect.sh "$scratch" --name "$name" --samples "$scratch/samples" >"$source/generated.wast"
rm -r "$scratch"
