# $(call qemu_user,CPU): the name of its emulator. Debian 12 and Ubuntu 24.04 have a static one,
# which starts sooner, under a name of its own. Later releases gave that one the plain name.
qemu_user = qemu-$1$(if $(call on_path,qemu-$1-static),-static)
qemu_user.advice := $(call package,qemu-user) ('make deps' does)
