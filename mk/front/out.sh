# shellcheck shell=bash
# What we keep in OUT. It may name any folder, so nothing else there is ever replaced or deleted.
reports=(report.txt report.json report.html junit.xml verdicts.tsv shard.tsv features.md)

# The lock file marks these as ours. Any other output is ours only if work/made has a record of it.
always_ours=("${reports[@]}" work)
for source in "$WASTGATE_HOME"/{tools/{grade,blame,gate,generate,findings,front,isa},mk/sut/*/host}/*-*; do
	source=${source##*/}
	[[ $source == *'*'* ]] || always_ours+=("bin/${source%.c}")
done

lock_out() {
	exec 8>>.wastgate || return
	flock -n 8 && return
	echo "wastgate: waiting for another run in $OUT" >&2
	flock 8
}

refuse_to_replace() {
	echo "wastgate: $OUT/$1 is not ours to replace; move it, or choose another OUT" >&2
	return 1
}

enter_out() {
	{ [[ -d $OUT ]] || mkdir -p -- "$OUT"; } && cd -P -- "$OUT" || return
	local name
	for name in "${always_ours[@]}" *.badge.svg; do
		[[ -e .wastgate || (! -e $name && ! -L $name) ]] || refuse_to_replace "$name" || return
	done
	lock_out && { [[ -d work/lanes ]] || mkdir -p work/{lanes,made}; } && cd work || return
	[[ home -ef $WASTGATE_HOME ]] || ln -sfn -- "$WASTGATE_HOME" home
}

# The rest are run in OUT/work.
clear_reports() {
	rm -f -- "${reports[@]/#/../}" ../*.badge.svg
}

# A folder that the user has replaced or added to is theirs. A file stays ours.
sum_of_output() {
	[[ ! -d ../$1 ]] || (cd -- "../$1" && find . ! -type d -print0 | sort -z | xargs -0r cksum | cksum)
}

is_ours() {
	[[ -e made/$1 && ! -L ../$1 && ($(<"made/$1") == unfinished || $(<"made/$1") == "$(sum_of_output "$1")") ]]
}

# reserve_output NAME: it is free, or an earlier run made it.
reserve_output() {
	[[ ! -e ../$1 && ! -L ../$1 ]] || is_ours "$1" || refuse_to_replace "$1"
}

# is_being_graded NAME: the suite has that script, or one in that folder.
is_being_graded() {
	local record path
	while IFS=$'\t' read -r record _ _ _ _ path _; do
		[[ $record == script ]] || continue
		printf -v path %b "$path"
		[[ $path == /* ]] || path=$START/$path
		[[ ! $path -ef ../$1 && ! ${path%/*} -ef ../$1 ]] || return 0
	done <suite
	return 1
}

# claim_outputs NAME...: removes what an earlier run made under those names, for this one to make.
claimed=()
claim_outputs() {
	local name
	for name; do
		reserve_output "$name" || return
		mkdir -p made && echo unfinished >"made/$name" && rm -rf -- "../$name" || return
		claimed+=("$name")
	done
}

# claim_for_scripts NAME: the same for an output that holds scripts, which a user may name as a suite.
claim_for_scripts() {
	if [[ -e ../$1 && -e suite ]] && is_being_graded "$1"; then
		echo "wastgate: this would replace $OUT/$1, which is being graded; grade a copy of it" >&2
		return 1
	fi
	claim_outputs "$1"
}

record_outputs() {
	local name
	for name in "${claimed[@]}"; do
		if [[ -e ../$name ]]; then sum_of_output "$name" >"made/$name"; else rm -f "made/$name"; fi
	done
}
