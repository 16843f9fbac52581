# shellcheck shell=bash disable=SC2016,SC2034
# Bugs to plant in the C of wasm2c 1.0.32: a word of the finding that shows each, and a command for sed.
declare -A PLANTED=(
	[i32.rotl]='s/^#define I32_ROTL(x, y) .*/#define I32_ROTL(x, y) ((y) == 32 ? 0 : ROTL(x, y, 31))/'
	[i64.shr_s]='s/(u64)((s64)\(\w*\) >> (\(\w*\) & 63))/(u64)((s64)\1 >> (\2 \& 31))/'
	[i32.load16_s]='s/^DEFINE_LOAD(i32_load16_s, s16/DEFINE_LOAD(i32_load16_s, u16/'
	[i64.store32]='s/^DEFINE_STORE(i64_store32, u32/DEFINE_STORE(i64_store32, u16/'
	[f64.min]='s/d0 = FMIN(\(\w*\), \(\w*\));/d0 = \1 == 0 \&\& \2 == 0 ? \1 : FMIN(\1, \2);/'
	[i32.le_u]='s/i0 = \(\w*i0\) <= \(\w*i1\);/i0 = \1 < \2;/'
	[memory.copy]='s/memmove(dest->data + dest_addr, src->data + src_addr, n)/memmove(dest->data + dest_addr, src->data + src_addr, n \& ~1)/'
	[br_table]='s/^\( *\)case 2: goto/\1case 9: goto/'
	[global.set]='s/^\( *instance->\w*\) = \(\w*j[0-9]*\);/\1 = (u32)\2;/'
	[i32.rem_s]='s/^#define I32_REM_S(x, y) .*/#define I32_REM_S(x, y) DIV_S(u32, INT32_MIN, (s32)x, (s32)y) * 0 + REM_S(u32, INT32_MIN, (s32)x, (s32)y)/'
)

# This wasm2c aborts on any vector. After `plant`, this makes that a decline.
decline_vectors() {
	sed -i 's/^wasm2c "$@" || exit$/{ wasm2c "$@"; } 2>\/dev\/null || { echo "error: not supported" >\&2; exit 1; }/' compiler
}

PLANTED_LANE=(SUT=wasm2c "TARGET=$(uname -m)" WASM2C=./compiler SUT_DEPS='compiler bugs.sed')

# hunt STATUS [SETTING...]: with ./compiler.
hunt() {
	exits "$1" wastgate hunt "${PLANTED_LANE[@]}" "${@:2}"
}

# list_failures SUITE: puts them in the baseline.
list_failures() {
	exits 0 wastgate baseline-update "$1" SUT=wasm2c "TARGET=$(uname -m)" WASM2C=./compiler ACCEPT=known
}

# plant WORD...: writes ./compiler. Any word but those above is itself a command for sed.
plant() {
	local word
	for word; do echo "${PLANTED[$word]-$word}"; done >bugs.sed
	wrap_wasm2c "sed -i -f $(printf %q "$PWD/bugs.sed") \"\$c\""
	# It has real bugs with several memories and with linked modules, which a hunt would find too.
	sed -i '1r /dev/stdin' compiler <<-'END'
		set -- "${@/#--enable-multi-memory/--enable-exceptions}"
		for word; do
			if [[ $word == *.wasm ]] && grep -qa -- '[0-9]-export' "$word"; then echo 'error: not supported' >&2 && exit 1; fi
		done
	END
}
