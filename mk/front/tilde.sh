# shellcheck shell=bash
# Only some shells expand a tilde after NAME=, and a makefile never does. The names of programs are
# left to `need`, so that on a cluster each host looks in its own home.
for name in OUT BASELINE TESTSUITE TESTSUITE_LOCK SUITE_FILE ADAPTERS HOSTS AT \
	INTO STDIN DIR REFERENCE MANIFEST PREFIX DESTDIR; do
	[[ ${!name-} != \~/* ]] || export "$name=$HOME/${!name#\~/}"
done
for name in SUITE SUT_DEPS SHARDS; do
	words=" ${!name-}"
	[[ $words != *[[:space:]]\~/* ]] || { words=${words//[[:space:]]\~\//" $HOME/"} && export "$name=${words# }"; }
done
