# shellcheck shell=bash disable=SC2016,SC2154
# usage: . build.sh LIBRARY COMMAND...
# Builds ./driver against that library, which LD_LIBRARY_PATH then cannot replace with another.
ln -s -- "$1" libwasmer.so
"${@:2}" "$top"/home/{mk/sut/wasmer/driver.c,tools/driver/standard.c} -L. -lwasmer \
	-Wl,--disable-new-dtags,-rpath,'$ORIGIN' 2>errors || {
	echo "wastgate: cannot build the driver with $1: $(grep -m1 error errors)" >&2
	exit 2
}
