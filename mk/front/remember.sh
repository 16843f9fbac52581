# shellcheck shell=bash
# usage: . remember.sh [NAME...]
# Prints our settings, those that were typed or set in wastgate.mk, and these, each ended by a NUL.
# The rest of the environment may hold secrets, and stays here.
for name in $(<home/mk/front/setting-names) CHECKS_EXPECTATIONS COMPILE_TIMEOUT_IS_NAMED "$@" $WASTGATE_TYPED $WASTGATE_SET "${!VARIANT_@}"; do
	[[ ! $name =~ ^[A-Za-z_][A-Za-z0-9_]*$ || ! -v $name || $name =~ ^(WASTGATE_.*|OUT|HOSTS|ACCEPT|V|AT)$ ]] ||
		printf '%s=%s\0' "$name" "${!name}"
done
printf '%s=%s\0' WASTGATE_RECALLED "$WASTGATE_TYPED" WASTGATE_SET "$WASTGATE_SET" WASTGATE_VARIANTS "$WASTGATE_VARIANTS"
for name in "${!WASTGATE_PATH@}"; do
	printf '%s=%s\0' "$name" "${!name}"
done
