# Wasmer, through its C library. An adapter sets `sut.back_end` first.
include home/mk/stage/driver-kit.mk
$(call use_release,wasmer,WASMER_VERSION,WASMER_LIB,libwasmer.so)
$(call need_library,libwasmer,$(value WASMER_LIB),set WASMER_LIB= to a libwasmer.so$(comma) \
	or install a release with the goal 'wasmer' and set WASMER_VERSION=)
wasmer.checked := $(if $(sut.flags),$(call lack,Wasmer's lanes take no flags))

# The one target is the CPU that the library was built for.
libwasmer.cpu := $(or $(libwasmer.cpu),$(if $(libwasmer.id),$(cpu_of_elf.$(strip $(shell od -An -tx1 -j18 -N1 $(libwasmer))))))
sut.targets := $(or $(libwasmer.cpu),aarch64 x86_64)
$(if $(filter $(target),$(sut.targets)),$(call need_c_driver,$(target.cpu)))

sut.engine := wasmer
sut.compiler := libwasmer
sut.prepare := . $(adapter)/wasmer/build.sh $(libwasmer) $(call c_driver,$(target.cpu))
sut.driver := $(prepared)/driver $(sut.back_end)
sut.passes := f32 f64
