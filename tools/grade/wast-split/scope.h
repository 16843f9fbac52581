/* The modules and instances that a script has named so far, and the forms that make or name one. */
#pragma once

#include "grade/wast-split/parser.h"
#include "lib/base/map.h"
#include "lib/record/directive.h"

struct instance {
	uint32_t number;
	const struct module *module;
};

/* The directive that is being read. */
struct draft {
	uint32_t number;
	struct token open;
	enum action action;
	uint32_t instance;
	const struct module *module;
	const char *imports;
	char *note; /* or NULL */
	struct text name, identifier, arguments, expected;
};

struct script {
	struct parser parser;
	const char *folder;
	struct map written, definitions, instances;
	const struct module *last_definition, *last_unnamed_definition;
	const struct instance *last_instance;
	bool includes_unread; /* another script, which may have defined any name */
	struct draft now;

	bool is_recording;
	/* The calls that have stopped at an import, which waits to be told how to end. */
	LIST(struct waiting_call {
		struct instance instance;
		char *export;
	})
	waiting;
};

/* A directive keeps its first note. */
void set_note(struct script *script, enum outcome outcome, const char *why, const char *name);
bool at_module(const struct parser *parser);

void take_body(struct script *script, struct token open, enum action action, bool binary_only);
void take_module(struct script *script);
void take_component(struct script *script);
/* A module inside an assertion, which never comes into scope. */
void take_inner_module(struct script *script, enum action action, bool binary_only);
void take_instance_in_scope(struct script *script);
