# The compiler under test: module binaries -> its output, and a record of what it made of each.
define compile.settings
$(adapter.settings)
validates=$(if $(sut.validates),yes)
sut_compile() { $(take_switches)
$(sut.compile)
}
endef

code_key := $(call stage_key,compile)-$(prepare_key)-$(split_key)
code_stamp := $(lane).code/.done-$(code_key)
$(call add_stage,compile,$(code_stamp),$(split_stamp),$(prepared_stamp))

# What the next stage takes. finish.mk puts its own in their place.
output := $(lane).code
output_key := $(code_key)
output_stamp := $(code_stamp)
