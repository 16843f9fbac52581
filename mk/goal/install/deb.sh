#!/bin/bash
# Makes OUT/wastgate.deb. As for Debian's own tools, DEBFULLNAME and DEBEMAIL name its maintainer.
set -euo pipefail
umask 022
here=home/mk/goal/install manual=package/usr/share/doc/wastgate
version=$(<home/mk/version)
maintainer="${DEBFULLNAME:-The wastgate authors} <${DEBEMAIL:-nobody@wastgate.invalid}>"

rm -rf package
mkdir -p package/DEBIAN debian
# With flags of their own, the filters use shared libraries, as those of a package must.
env -i PATH="$PATH" make -s -j"$JOBS" -C home/ tools OUT="$PWD/for-package" \
	"WASTGATE_CC=${WASTGATE_CC-}" "WASTGATE_CFLAGS=${WASTGATE_CFLAGS:--O2}"
bash $here/stage.sh package/usr for-package/bin
strip --remove-section=.comment --remove-section=.note package/usr/lib/wastgate/bin/*
rm $manual/LICENSE
install -m 644 $here/copyright $manual
cat >$manual/changelog <<-END
	wastgate ($version) unstable; urgency=medium

	  * CHANGELOG.md, beside this file, has the changes.

	 -- $maintainer  $(date -Ru -d "@${SOURCE_DATE_EPOCH:-$EPOCHSECONDS}")
END
gzip -9n $manual/changelog package/usr/share/man/man1/wastgate.1

: >debian/control # dpkg-shlibdeps will not run without one.
libraries=$(dpkg-shlibdeps -O package/usr/lib/wastgate/bin/* 2>/dev/null)
control=$(<$here/control)
control=${control/@VERSION@/"$version"}
control=${control/@ARCHITECTURE@/"$(dpkg --print-architecture)"}
control=${control/@MAINTAINER@/"$maintainer"}
control=${control/@SIZE@/"$(du -sk --apparent-size package/usr | cut -f1)"}
echo "${control/@LIBRARIES@/"${libraries#shlibs:Depends=}"}" >package/DEBIAN/control
(cd package && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

dpkg-deb --root-owner-group --build package wastgate.deb >/dev/null
mv wastgate.deb ..
echo "Wrote $OUT/wastgate.deb"
