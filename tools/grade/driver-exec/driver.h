/* A driver, and the instances that a plan has it make. */
#pragma once

#include "lib/record/driver-protocol.h"
#include "lib/record/plan.h"
#include "lib/wrapper/wrapper.h"

struct module {
	struct bytes binary;
	const struct wasm_module *wasm; /* NULL if it cannot be read */
};

/* Each of the script's instances may have these companions, which are modules of our making. */
enum role { SCRIPT_MODULE, WRAPPER_MODULE, HOST_MODULE, STAND_IN_MODULE, SPECTEST_MODULE };

/* What is known of a step that makes an instance. */
struct instance {
	const struct module *module;
	bool *is_wrapped;          /* by export; NULL if none is */
	uint32_t *wrapper_exports; /* by export: its place among the wrapper's */
	bool has_host;             /* for stand-ins, or to reach its memory */
	bool *is_converted; /* by import: the driver cannot pass a stand-in's types; NULL if none is */
	/* Exports for its host: its first memory, and a start function that we call. Or WASM_NONE. */
	uint32_t memory_export, start_export;
	char *paths[SPECTEST_MODULE]; /* by role, once they are written */
};

struct driver {
	char **command;
	const char *modules, *scratch;
	double compile_timeout;
	bool passes[ANYREF + 1]; /* the types that need no wrapper */
	bool links_by_name, warms_up, is_emulated;
	bool is_compiled_beforehand; /* so it gets the script's modules as they are, and no others */
	uint32_t step_count;
	struct instance *instances; /* by the number of the step */
};

void find_instances(struct driver *driver, struct plan *plan);
/* Of a step that makes an instance or acts on one. */
struct instance *instance_of(const struct driver *driver, const struct step *step);

/* The numbers that requests give to instances. All are less than number_count. */
uint32_t number_of(const struct driver *driver, enum role role, const struct step *instance);
uint32_t spectest_number(const struct driver *driver, bool has_table64);
uint32_t number_count(const struct driver *driver);

bool passes_all(const struct driver *driver, struct wasm_types types);
enum wrapper_style style_of(const struct driver *driver);
