# An adapter that lives outside wastgate, for the toy compiler beside it.
$(call need,toycc,TOYCC,build it)

sut.targets := aarch64
sut.compiler := toycc
sut.embedder := toy/embed.c
sut.symbol := echo "f$$3"

define sut.compile
$(compile_each) --skips '^skipping ([0-9]+): (.*)' -- $(toycc) $(sut_flags) $(modules)/{}.wasm {}.o
endef
