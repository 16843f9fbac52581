# The stages of a lane whose compiler leaves an object or an image, which the runner calls into.
$(call need,clang,CLANG,$(call package,clang))
$(call need,ld.lld,LLD,$(call package,lld))
include $(patsubst %,home/mk/stage/%.mk,runner compile $(if $(sut.finish),finish) link)

lane.tools += clang ld.lld $(target.emulator)
lane.how := $(if $(target.emulator),emulated,native)
lane.emulator := $(target.emulator)
lane.loaded := ld.lld $(filter qemu-system-%,$(target.emulator))

# What the grade stage waits for, the folder that it reads, and the key of all that came before it.
lane.stamp := $(image_stamp)
lane.built_once := $(runner_stamp)
lane.folder := $(lane).image
lane.key := $(image_key)
lane.execute := $(bin)/jit-exec --runner $(runner) --modules $(modules) --compiled ../$(lane).image/compiled \
	--image ../$(lane).image/script --own-images ../$(output) --timeout "$$TIMEOUT" \
	$(if $(sut.validates),--validates) "$$@" -- $(target.command)

define explain.settings
output=../$(output)
symbol_of() { $(or $(sut.symbol),:); }
debug_command() { echo $(call quote,$(target.debug)); }
objdump_flags=($(target.objdump_flags))
endef
$(file >lanes/$(lane).explain.sh,$(explain.settings))
