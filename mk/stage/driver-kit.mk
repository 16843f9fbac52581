# What an adapter with a driver may include.

# $(call need_library,NAME,PATH,ADVICE): as `need`, for an engine that is a file or a folder and no
# program. $(NAME) is then its quoted path.
need_library = $(if $($1.id),,$(eval $(value find_library)))
define find_library
$1.path := $(call from_start,$2)
ifeq ($(and $2,$(shell [[ -e $(call quote,$($1.path)) ]] && echo found)),)
$1 := $(call lack,$(if $2,cannot find $2: )$(strip $3))
else
$1 := $(call quote,$($1.path))
$1.id := $1.$(call key,,$($1),--libraries)
$1.is_described := yes
endif
endef

# $(call version_rule,LIBRARY,STAMP): its version is $(LIBRARY.release), or the file beside the stamp.
define version_rule
versions/$1/%: | $2
	rm -rf $$(@D) && mkdir -p $$(@D)
	$(if $($1.release),printf '%s\n' $$(call quote,$$($1.release)),cat $(dir $2)version) >$$@.new
	mv $$@.new $$@
endef

# $(call need_libc,CPU): a driver is linked against the C library of its own CPU.
need_libc = $(if $(filter $1,$(host))$(wildcard /usr/$1-linux-gnu/lib/libc.so),,$(call lack, \
	a driver for $1 needs that CPU's C library: install the packages \
	gcc-$(subst _,-,$1)-linux-gnu and libc6-dev-$(if $(filter x86_64,$1),amd64,arm64)-cross))

# $(call c_driver,CPU): a command that builds ./driver from tools/driver/main.c and what follows it.
c_driver = $(clang) --target=$1-linux-gnu --ld-path=$(ld.lld) $(c_driver_flags)
c_driver_flags := -std=c11 -D_GNU_SOURCE -O1 -I$(top)/home/tools -o driver $(top)/home/tools/driver/main.c
c_driver_inputs := home/tools/driver home/tools/lib/record/driver-protocol.h home/tools/lib/base/bytes.h home/tools/lib/wasm/value.h

# $(call need_c_driver,CPU): finds what that command runs, and makes the lane depend on it.
need_c_driver = $(call need,clang,CLANG,$(call package,clang))$(call need,ld.lld,LLD,$(call package,lld)) \
	$(eval libc := $$(call need_libc,$1)) \
	$(eval sut.finish_tools += clang ld.lld)$(eval sut.finish_inputs += $(c_driver_inputs))

# $(call javascript_driver,PROGRAM): sets what is alike for each shell that runs driver.mjs. Its one
# target is the CPU that the shell was built for. A script is taken to run on the host, and a shell
# that is missing to have both, so that this is what the user hears of.
javascript_driver = $(eval $(value set_javascript_driver))
define set_javascript_driver
ifneq ($(and $($1.id),$(if $($1.is_script),,binary),$(if $($1.cpu),,unread)),)
$1.cpu := $(cpu_of_elf.$(strip $(shell od -An -tx1 -j18 -N1 $($1))))
endif
$1.is_described := yes
sut.targets := $(if $($1.id),$(or $($1.cpu),$(host)),aarch64 x86_64)
sut.compiler := $1
sut.finish_inputs += home/tools/driver/driver.mjs
sut.passes := externref
sut.links_by_name := yes
endef
cpu_of_elf.3e := x86_64
cpu_of_elf.b7 := aarch64
