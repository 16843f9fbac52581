# Finds wasm2c and its headers, and gives the command that translates with it.
$(call need,wasm2c,WASM2C,$(call package,wabt))

sut.variables += WASM2C_INCLUDE
ifndef wasm2c.include
wasm2c.include := $(shell . home/mk/sut/wasm2c/find-headers.sh $(wasm2c) $(if $(value WASM2C_INCLUDE),$(call user_path,WASM2C_INCLUDE)))
endif
$(if $(wasm2c.include),,$(call lack,cannot find wasm-rt.h: $(call package,wabt)$(comma) or set WASM2C_INCLUDE=))
wasm2c.headers := $(call quote,$(wasm2c.include))/@(wasm-rt*.h|simde)

# The C compiler's levels show where the generated C relies on what C leaves undefined.
sut.switches := -O0|-O1|-O3|-Os

wasm2c.translate := . $(top)/home/mk/sut/wasm2c/translate.sh $(prepared) $(wasm2c) $(sut_flags)
