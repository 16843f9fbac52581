# shellcheck shell=bash
# usage: . program.sh NAME
# Writes programs/NAME/generated.wast, and beside it `records`, of what is known of its calls.
source=programs/$1 scratch=program-scratch/$1
{ IFS= read -r name && IFS= read -r file; } <"$source/names"
rm -rf "$scratch" && mkdir -p "$scratch/samples"
# shellcheck source=/dev/null
(. home/mk/stage/split.sh "$source")
bin/program-gen --source "$source" --name "$name" --script "$1" --file "$file" --to "$scratch/script.wast" \
	--records "$scratch/records" --trial "$scratch/script.wast" --samples "$scratch/samples" \
	-- bash home/mk/source/answer.sh "$scratch" --advise
bash home/mk/source/expect.sh "$scratch" --name "$name" --samples "$scratch/samples" \
	--script "$1" --traps "$scratch/traps" >"$source/generated.wast"
cat "$scratch"/{records,traps} >"$source/records"
rm -r "$scratch"
[[ ! -t 1 ]] || printf '\r\033[K'
