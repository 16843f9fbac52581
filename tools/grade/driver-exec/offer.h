/* The modules that a driver is given, and where their imports come from. */
#pragma once

#include "grade/driver-exec/driver.h"

/* An export of an instance, by the numbers that requests give them. */
struct link {
	uint32_t instance, export;
};

struct offer {
	const char *path;
	uint32_t instance;
	LIST(struct link) imports; /* up to the first that nothing provides; the caller frees them */
};

struct offer offer_spectest(const struct driver *driver, bool has_table64);
/* The step is the one that has the module. */
struct offer offer_module(const struct driver *driver, const struct step *step);
struct offer offer_wrapper(const struct driver *driver, const struct step *step);
struct offer offer_stand_ins(const struct driver *driver, const struct step *step);
