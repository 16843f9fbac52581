# Finds the programs that a run needs.

# $(call need,PROGRAM,VARIABLE,ADVICE[,NAME]): finds the program, or the one that the variable names.
# Then $(PROGRAM) is its quoted path, and $(PROGRAM.id) is PROGRAM.DIGEST.
need = $(if $($1.id),,$(eval $(value find_program)))
define find_program
$1.name := $(or $4,$(value $2),$1)
$1.variable := $2
$1.found := $(shell $(take_digest) --libraries --from "$$START" --program $(call quote,$($1.name)))
ifneq ($(call is_blank,$(filter-out $(may_be_blank),$2)),)
$1 := $(call lack,$2 is empty: name a program$(comma) or leave it unset to use $1 from PATH)
else ifneq ($(if $($1.found),,$(filter -%,$($1.name))),)
$1 := $(call lack,cannot find '$($1.name)': $2 names a program alone$(comma) so put its flags in a script)
else ifeq ($($1.found),)
$1 := $(call lack,cannot find $($1.name): $(strip $3)$(if $2,$(comma) or set $2=))
else
$1.id := $1.$(firstword $($1.found))
$1.is_script := $(filter script,$(word 2,$($1.found)))
$1.path := $(subst $(wordlist 1,2,$($1.found)) ,,$($1.found))
$1 := $(call quote,$($1.path))
setting_names += $2
endif
endef

# $(call need_emulator,PROGRAM,ADVICE): as `need` for QEMU, in which flags may follow the program, from
# the first word that begins with a dash. $(emulator_flags) has them, quoted. A distribution may
# have only the static build of the program that is named.
need_emulator = $(call need,$1,QEMU,$2,$(call or_static,$(qemu_program)))
qemu_program = $(if $(qemu_flags),$(subst $() $(qemu_flags),,$(strip $(value QEMU))),$(value QEMU))
or_static = $(if $(and $(filter qemu-%,$1),$(if $(call on_path,$1),,absent),$(call on_path,$1-static)),$1-static,$1)
on_path = $(wildcard $(patsubst %,%/$1,$(subst :, ,$(value PATH))))
qemu_flags = $(call from_first_flag,$(wordlist 2,999,$(value QEMU)))
from_first_flag = $(if $(filter-out -%,$(firstword $1)),$(call from_first_flag,$(wordlist 2,999,$1)),$1)
emulator_flags = $(foreach flag,$(qemu_flags),$(call quote,$(flag)))
package = install the package $1

# A name that came out empty, as from a build step that failed, must not choose another program.
is_blank = $(and $1,$(filter-out undefined,$(origin $1)),$(if $(value $1),,blank))
may_be_blank := QEMU QEMU_SYSTEM

# What stands for a program that is not there. Lanes put this off, until they know that they exist.
lack = $(error $1)

# $(call choose_release,VERSION VARIABLE,VARIABLE): the version, unless the variable that names the
# user's own build is set at least as near to the command line.
choose_release = $(eval setting_names += $1 $2)$(strip \
	$(if $(and $(call is_blank,$1),$(if $(value $2),,alone)),$(if $(call lack,$1 is empty: name a release or leave it unset),)) \
	$(if $(value $2),$(if $(findstring $(call nearness,$1),$(call nearness,$2)),,$(value $1)),$(value $1)))
nearness = $(if $(filter $1,$(WASTGATE_TYPED)),++++,$(if $(filter $1,$(WASTGATE_RECALLED)),+++,$(if \
	$(filter $1,$(WASTGATE_SET)),++,+)))

# $(call use_release,NAME,VERSION VARIABLE,VARIABLE,PATH): if a release is chosen, points the
# variable at that path in the folder where the goal NAME installed it.
use_release = $(foreach version,$(call choose_release,$2,$3),\
	$(eval $3 := $$(value WASTGATE_CACHE)/$1-$$(version)/$4))
