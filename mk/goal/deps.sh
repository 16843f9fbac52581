#!/bin/bash
# usage: deps.sh deps | deps-bare-metal | deps-drivers | deps-jsc | deps-lint | deps-slow
# Installs distribution packages. Each is written as in a Depends line, where `|` parts alternatives.
set -euo pipefail

case $1 in
deps)
	# From 9.1 on, qemu-user is the static build, and qemu-user-static is empty or gone.
	# From 1.0.33 on, wasm2c's C for SIMD includes SIMDe, which the package wabt does not ask for.
	packages=(wabt 'wabt (<< 1.0.33) | libsimde-dev' 'qemu-user (>= 1:9.1) | qemu-user-static' clang lld llvm
		binutils jq parallel binaryen git libc6-dev libelf-dev libjansson-dev nettle-dev libxml2-utils dpkg-dev)
	;;
deps-bare-metal)
	packages=(qemu-system-arm 'qemu-system-riscv | qemu-system-misc (<< 1:9.1)'
		gcc-arm-none-eabi gcc-riscv64-unknown-elf)
	;;
deps-drivers)
	packages=(python3-pip unzip gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
	[[ $(uname -m) != aarch64 ]] || packages=(python3-pip unzip gcc-x86-64-linux-gnu libc6-dev-amd64-cross)
	;;
deps-jsc)
	packages=('libjavascriptcoregtk-bin | libjavascriptcoregtk-4.0-bin')
	;;
deps-lint)
	packages=(clang-format clang-tidy shellcheck wasi-libc)
	;;
deps-slow)
	packages=(openssh-server openssh-client chromium gdb gdb-multiarch libclang-rt-dev time man-db procps
		lintian nodejs wasi-libc libclang-rt-dev-wasm32 csmith libcsmith-dev)
	;;
esac

printf -v wanted '%s, ' "${packages[@]}"
wanted=${wanted%, }

# This asks for no password when all is there.
! dpkg-checkbuilddeps -I -d "$wanted" /dev/null 2>/dev/null || exit 0

if ! type -P apt-get >/dev/null; then
	echo "wastgate: there is no apt-get here. Install what Debian calls: $wanted" >&2
	exit 2
fi
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
((EUID == 0)) || apt=(sudo "${apt[@]}")
"${apt[@]}" update
"${apt[@]}" satisfy -y --no-install-recommends "$wanted"
