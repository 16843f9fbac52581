# wazero's compiler. Its driver is built against a release's source, or the user's checkout.
include home/mk/stage/driver-kit.mk
wazero.version := $(call choose_release,WAZERO_VERSION,WAZERO)

ifeq ($(wazero.version),)
$(call need_library,wazero,$(value WAZERO),set WAZERO= to a checkout of wazero$(comma) \
	or install a release with the goal 'wazero' and set WAZERO_VERSION=)
else
wazero.release := wazero $(wazero.version)
$(call need_library,wazero,$(value WASTGATE_CACHE)/wazero-$(wazero.version), \
	install it with the goal 'wazero' and WAZERO_VERSION=$(wazero.version))
endif
$(call need,go,GO,install Go 1.21 or later from go.dev)

sut.targets := aarch64 x86_64
sut.compiler := wazero
sut.finish_tools := go
sut.prepare := . $(adapter)/wazero/build.sh $(go) $(wazero) $(target.cpu) $(adapter)/wazero
sut.driver := $(prepared)/driver $(sut_switches)
# It puts a check, with a call out of the code, in each loop.
sut.switches := WithCloseOnContextDone
sut.back_end := compiler
sut.passes := f32 f64 externref
sut.links_by_name := yes
wazero.flags := $(if $(sut.flags),$(call lack,wazero takes no flags))
