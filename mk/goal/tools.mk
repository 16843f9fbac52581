# Builds the filters. Each is a file or a folder with a hyphen in its name.
include home/mk/front/common.mk

CC := $(or $(WASTGATE_CC),clang)
CFLAGS := $(or $(WASTGATE_CFLAGS),-O2)
language := -std=c11 -D_GNU_SOURCE -Ihome/tools -Wall -Wextra -Wconversion
libraries := -Wl,--as-needed -lelf -lz -ljansson -lnettle

groups := $(filter-out %/lib %/runner %/driver,$(wildcard home/tools/*))
programs := $(filter-out %.so,$(basename $(wildcard $(addsuffix /*-*,$(groups) home/mk/sut/*/host))))
objects_of = $(patsubst home/%.c,build/%.o,$(wildcard $1.c $1/*.c))
shared := $(sort $(foreach folder,lib/* lib/*/* */lib,$(call objects_of,home/tools/$(folder))))

.PHONY: tools recheck
tools: $(addprefix ../bin/,$(notdir $(programs)) fork-server.so)

# Dates alone would miss a source that was replaced by an older one.
build/settings: recheck
	mkdir -p build ../bin
	settings="$(CC) $(WASTGATE_CFLAGS) $(libraries) $$WASTGATE_HOME $(shared)"
	if [[ ! -e $@ || $$(<$@) != "$$settings" || \
		$$(find home/tools/ home/mk/ -name '*.[ch]' -cnewer $@ ! -newer $@) ]]; then
		printf '#include <%s>\n' gelf.h jansson.h nettle/sha2.h | $(CC) -E - &>/dev/null || {
			echo "wastgate: cannot build the filters: run 'make deps', or install the packages" \
				"clang, libelf-dev, libjansson-dev and nettle-dev" >&2
			exit 2
		}
		echo "$$settings" >$@
	fi

# Each file gets its name only when it is whole, whenever Make is killed.
build/%.o: home/%.c build/settings
	mkdir -p $(@D)
	$(CC) $(language) $(CFLAGS) -MMD -MP -MT $@ -MF $@.new.d -c $< -o $@.new
	mv $@.new.d $(@:.o=.deps)
	mv $@.new $@

# WABT's interpreter is given the host of stand-ins as WebAssembly, which oracle-exec holds as an array.
# A plain -O2 would have clang run whichever wasm-opt is installed.
guest := home/tools/blame/oracle-exec/guest/host.c $(addprefix home/tools/lib/wasm/,instance-host.c stand-in.c wasi.c)
../bin/oracle-exec: build/guest-host.o
build/guest-host.o: $(guest) $(wildcard home/tools/lib/wasm/*.h home/tools/lib/wasm/*.def) build/settings
	clang --target=wasm32 -mcpu=mvp -msimd128 -mbulk-memory -Xclang -O2 $(language) -nostdlib -nostdlibinc \
		-isystem home/tools/runner/libc/include $(guest) -o $(@:.o=.wasm) \
		-Wl,--no-entry,--import-memory,--import-undefined,--stack-first,--strip-all \
		-Wl,--export={argument,call,fill,show_effects,checksum}
	$(CC) -x c -c - -o $@.new <<<"const unsigned char guest_host[] = {$$(od -An -v -tu1 $(@:.o=.wasm) | sed 's/[0-9]\+/&,/g')};
		const __SIZE_TYPE__ guest_host_size = sizeof guest_host;"
	mv $@.new $@

# It is loaded into other people's programs, which flags such as a sanitizer's would not suit.
../bin/fork-server.so: home/tools/grade/fork-server.so.c build/settings
	$(CC) $(language) -O2 -shared -fPIC -fuse-ld=lld $< -ldl -o build/$(@F)
	mv build/$(@F) $@

build/shared.a: $(shared)
	rm -f $@.new
	ar rc $@.new $^
	mv $@.new $@

# Most runs of a filter are so short that loading libraries would double them. Not every system has
# static ones, and flags of one's own, such as a sanitizer's, may not suit them.
link = $(CC) $(CFLAGS) -fuse-ld=lld $(filter %.o,$^) $< $(libraries) -o build/$(@F)
$(foreach program,$(programs),$(eval ../bin/$(notdir $(program)): $(call objects_of,$(program))))
$(addprefix ../bin/,$(notdir $(programs))): build/shared.a
	$(if $(WASTGATE_CFLAGS),,$(link) -static 2>/dev/null ||) $(link)
	mv build/$(@F) $@

-include $(patsubst %.o,%.deps,$(shared) $(foreach program,$(programs),$(call objects_of,$(program))))
