/* One process of the driver. */
#pragma once

#include "grade/driver-exec/answer.h"
#include "grade/driver-exec/request.h"
#include "lib/session/session.h"

struct process {
	const struct driver *driver;
	struct child child;
	/* A tag is this and the request's number. The engine cannot guess it. */
	char tag_prefix[sizeof "0123abcd."];
	size_t sent;
	int input[2]; /* the ends of its standard input; a file has only the first */
	struct text unsent;
	struct patience patience; /* for what is not on a step's clock */
};

/*
 * Dies unless the driver answers `start`: nothing under test has run yet. With no hosts it is sent
 * all the requests at once. Otherwise the caller sends each in its turn, since any may call an
 * import.
 */
struct process process_start(const struct requests *requests);
/* Returns the request's number. They count from 1, after `start`. */
size_t process_send(struct process *process, enum verb verb, const char *words);
/* Ends the call of an import that this request has led to. */
void process_reply(struct process *process, size_t request, enum verb verb, const char *words);
/* False if the driver ends, or takes longer than the batch's step may. With no batch, the limits
 * are a compiler's. */
bool process_await(struct process *process, size_t request, struct batch *batch,
                   struct answer *answer);
/* Stops the driver. If it had ended by itself, says how, with its last words; otherwise NULL. */
char *process_end(struct process *process);
