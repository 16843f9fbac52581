#!/bin/bash
# usage: driver-files.sh SYSROOT WORD...
# Prints, quoted, the files that a driver's command names and the libraries that it may load from the
# sysroot, which may be empty. Stages run three folders down, and what they make has keys of its own.
shopt -s nullglob
paths=()
[[ ! $1 ]] || paths=("$1"/lib/{*.so.[0-9],*crt*.o,libc_nonshared.a})
[[ ${2-} == */* ]] || paths+=("$(type -P -- "${2-}")")
for word in "${@:2}"; do
	for path in "$word" "${word#*=}"; do
		case $path in
		../../../lanes/*) ;;
		../../../*) paths+=("${path#../../../}") ;;
		/*) paths+=("$path") ;;
		esac
	done
done
for path in "${paths[@]}"; do
	[[ ! -f $path ]] || printf '%s\n' "${path@Q}"
done | sort -u
