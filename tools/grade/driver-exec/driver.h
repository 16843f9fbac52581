#pragma once

#include "grade/driver-exec/request.h"
#include "lib/record/driver-protocol.h"

struct module {
	struct bytes binary;
	const struct wasm_module *wasm; /* NULL if it cannot be read */
};

/* What is known of a step that makes an instance. */
struct instance {
	const struct module *module;
	bool *is_wrapped;          /* by export; NULL if none is */
	uint32_t *wrapper_exports; /* by export: its place among the wrapper's */
	bool has_host;             /* for stand-ins, or to look at its effects */
	char *path, *wrapper_path; /* once they are written */
};

struct driver {
	char **command;
	const char *modules, *scratch;
	double compile_timeout;
	bool passes[ANYREF + 1]; /* the types that need no wrapper */
	bool links_by_name;
	struct instance *instances; /* by the number of the step */
};

/* An export of an instance, by the numbers that requests give them. */
struct link {
	uint32_t instance, export;
};

/* A module as the driver is to load it. */
struct offer {
	const char *path;
	uint32_t instance;
	LIST(struct link) imports; /* up to the first that nothing provides */
};

/* offer.c */
void find_instances(struct driver *driver, const struct plan *plan);
uint32_t spectest_number(const struct plan *plan, bool has_table64);
uint32_t wrapper_number(const struct plan *plan, const struct step *instance);
struct offer offer_spectest(const struct driver *driver, const struct plan *plan, bool has_table64);
struct offer offer_module(const struct driver *driver, const struct plan *plan,
                          const struct step *step);
struct offer offer_wrapper(const struct driver *driver, const struct plan *plan,
                           const struct step *instance);

/* call.c */
enum wrapper_style style_of(const struct driver *driver);
/* Finds the exports that need a wrapper, and gives a note to each call that cannot be made. */
void plan_calls(struct driver *driver, struct plan *plan);
void add_types(struct requests *requests, struct wasm_types types);
bool is_wrapped(const struct driver *driver, const struct step *step);
void request_call(struct requests *requests, const struct driver *driver, const struct plan *plan,
                  const struct step *step);
/* The values for which these numbers stand, as a result spells them. */
char *spell_results(const struct driver *driver, const struct step *step, char *numbers);

/* host.c */
uint32_t host_number(const struct plan *plan, const struct step *instance);
void request_host(struct requests *requests, const struct driver *driver, const struct plan *plan,
                  const struct step *instance);
void request_host_action(struct requests *requests, const struct plan *plan,
                         const struct step *step);

/* batch.c */
void run_batch_on_driver(struct batch *batch, void *driver);
