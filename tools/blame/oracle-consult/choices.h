/* One way to take the choices that the spec leaves open. Zeroed, it is the oracle's own. */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/wasm.h"

enum { COUNTED_GROWS = 64 };

struct choices {
	/* Bit n refuses the nth grow that an instance runs. The last bit stands for all later ones. */
	uint64_t refused_grows;
	bool grants_zero; /* growth by nothing is never refused, nor counted */
	uint32_t nan_pattern;
	bool is_shallow;
	bool tears_stores; /* as QEMU does: the low half of a vector is stored before the rest can trap
	                    */
};

/* The signs and payloads of computed NaNs. Those that follow these are pseudo-random. */
enum { NANS_AS_THEY_COME, NANS_ALL_CLEAR, NANS_ALL_SET, NANS_ALTERNATING };

/* The instructions at which a choice is taken. */
enum site {
	SITE_GROW = 1,
	SITE_ARITHMETIC = 2,
	SITE_CALL = 4,
	SITE_RELAXED = 8,
	SITE_VECTOR_STORE = 16
};

unsigned sites_in(const struct wasm_module *module);
/* The module as it behaves with those choices. The caller frees the data. */
struct text rewrite(struct bytes binary, const struct wasm_module *module, struct choices choices);
