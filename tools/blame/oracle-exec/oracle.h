/*
 * WABT's interpreter is given a script of our own making. Calls go through wrappers, which print
 * the bits of each result, and after each step the script prints a mark.
 */
#pragma once

#include "lib/session/session.h"
#include "lib/wrapper/wrapper.h"

/* A module as WABT gets it. Others import from its instance by this name. */
struct unit {
	char *name;
	struct text binary;
	bool is_written;
};

struct task {
	struct step *step;
	bool is_to_return, is_to_decode; /* by the script's account */

	/* Of a module. */
	struct unit unit, wrapper;
	struct unit hosts[3]; /* see host.c; without names if it needs none */
	const struct wasm_module *wasm;
	bool *is_wrapped; /* by export */

	/* Of an action. */
	struct task *instance;
	struct words arguments;
};

struct ending {
	enum outcome outcome;
	const char *words;
};

struct command {
	char **at;
	size_t count, capacity;
};

struct oracle {
	struct command command;
	struct task *tasks; /* by the number of the step */
	struct unit marker, spectest;
};

enum mark { MARK_END_OF_STEP, MARK_EXCEPTION, MARK_IMPORT }; /* each is printed as an i32 */

#define SCRIPT_FILE "script.json"

/* tasks.c */
struct task *make_tasks(struct plan *plan, const char *modules, const char *directives);

/* host.c */
void give_host(struct task *task);

/* player.c */
/* Whether a step of a recording is taken by a player, and not by a command of the script. */
bool is_played(const struct step *step);
void note_what_cannot_be_played(const struct plan *plan, const struct task *tasks);
struct unit make_tape(const struct batch *batch);
struct unit make_player(const struct task *tasks, const struct batch *batch,
                        const struct task *instance);
struct text make_waiting_imports(const struct task *task);

/* script.c */
void write_script(struct oracle *oracle, const struct batch *batch);

/* run.c */
void run_batch_on_oracle(struct batch *batch, void *oracle);

/* output.c. The output is what WABT printed between two marks. */
struct ending read_output(const struct task *tasks, const struct step *step, const char *output);
bool has_mark(const char *output, enum mark mark);

/* blind-spots.c */
const char *wabt_blind_spot(const struct task *task);

/* linking.c */
struct unit make_marker(void);
struct unit make_silent_spectest(void);
struct text relink(struct bytes binary, const struct wasm_module *wasm, const struct step *step);
