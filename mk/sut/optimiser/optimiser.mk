# Any command from Wasm to Wasm, as in OPTIMISER='tool {in} -o {out}'.
optimiser.advice := as in OPTIMISER='tool {in} -o {out}'
optimiser.is_whole := $(and $(findstring {in},$(value OPTIMISER)),$(findstring {out},$(value OPTIMISER)))
optimiser.checked := $(if $(optimiser.is_whole),,$(call lack,OPTIMISER must be a command with {in} and {out}$(comma) $(optimiser.advice))) \
	$(if $(sut.flags),$(call lack,the lane optimiser takes no flags: put them in OPTIMISER))

# It is a script, and so is run each time unless SUT_DEPS says what stands behind it.
$(call need,optimiser,,,$(value WASTGATE_HOME)/mk/sut/optimiser/run.sh)

sut.targets := wasm
sut.variables := OPTIMISER
sut.settings := $(value OPTIMISER)
sut.compiler := optimiser
sut.compile := START=$$START $(compile_each) -- $(optimiser) $(modules)/{}.wasm {}.wasm
