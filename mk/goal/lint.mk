# Checks format, types and lint. What runs on a target is checked with each target's own flags.
include home/mk/front/common.mk
$(foreach tool,clang-format clang-tidy shellcheck,$(call need,$(tool),,$(call package,$(tool))))
$(call need,go,GO,install Go 1.21 or later from go.dev)
$(call need,npm,,$(call package,npm))
$(call need,actionlint,ACTIONLINT,install it from github.com/rhysd/actionlint)

MAKEFLAGS += --keep-going

files = $(shell find $(addprefix home/,$1) -type f $2 | sort)
strict := -std=c11 -Wall -Wextra -Wconversion -Werror -Ihome/tools

filters := $(filter-out home/tools/runner/% home/tools/isa/runner/% home/tools/isa/kernel/%,$(call files,tools,-name '*.c')) \
	$(call files,mk/sut/*/host mk/sut/wasmtime mk/sut/wasmer,-name '*.c') \
	$(wildcard $(addprefix home/mk/sut/wasm2c/,driver.c as-linux.c) home/tests/fuzz/*.c home/tests/support/*.c)
$(filters:%=tidy/%): flags := -D_GNU_SOURCE -isystem lint-include

programs := $(wildcard home/tests/cases/programs/*.c)
$(programs:%=tidy/%): flags := --target=wasm32-wasi -D_GNU_SOURCE

freestanding := $(filter-out $(filters) $(programs),$(call files,tools mk tests,-name '*.c'))
triple_of = $(if $(findstring x86,$1),x86_64-linux-gnu, \
	$(if $(findstring rv32,$1)$(findstring virt,$1),riscv32-unknown-elf, \
	$(if $(findstring thumb2,$1)$(findstring mps2,$1)$(findstring board,$1)$(findstring image,$1), \
	thumbv7em-none-eabihf,aarch64-linux-gnu)))
$(freestanding:%=tidy/%): flags = --target=$(strip $(call triple_of,$*)) -ffreestanding -nostdlibinc \
	-isystem home/tools/runner/libc/include -isystem lint-include

tidy := $(addprefix tidy/,$(filters) $(programs) $(freestanding))
.PHONY: lint format layout checks shell workflows go javascript lint-include $(tidy)
lint: format layout checks shell workflows go javascript $(tidy)

format:
	$(clang-format) --dry-run --Werror $(call files,tools mk tests,-name '*.[ch]')

layout:
	bash home/mk/goal/lint/layout.sh home/tools

checks:
	cd home && awk -f mk/goal/lint/checks.awk tests/*.sh tests/{slow,support}/*.sh

shell:
	cd home && $(shellcheck) -x $$(grep -rlE '^#(!/bin/bash| shellcheck shell=)' mk tests .ci .github)

workflows:
	cd home && $(actionlint) .github/workflows/*.yml

# The driver is vetted against the wazero that WAZERO_VERSION names.
go:
	[[ ! $$("$$($(go) env GOROOT)/bin/gofmt" -l home/mk/sut | tee /dev/stderr) ]]
	rm -rf lint-go && mkdir lint-go && cd lint-go
	. ../home/mk/sut/wazero/build.sh $(go) "$$WASTGATE_CACHE/wazero-$${WAZERO_VERSION:?}" $(host) ../home/mk/sut/wazero vet

javascript:
	bash home/mk/goal/lint/javascript.sh home

$(tidy): tidy/%: | lint-include
	clang -fsyntax-only $(strict) $(flags) $*
	$(clang-tidy) --quiet --config-file=home/.clang-tidy $* -- $(strict) $(flags) 2>/dev/null

# As the wasm2c adapter prepares them.
lint-include:
	rm -rf $@ && mkdir $@ && cp /usr/include/wasm-rt*.h $@
	cat $@/wasm-rt*.h | grep -o '\w\+' | sort -u | sed 's/^/#define HAS_/' >$@/words.h
	cp "$$(. home/mk/sut/wasm2c/find-runtime.sh /usr/include)/wasm-rt-impl.h" $@
