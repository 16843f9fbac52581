/* The hosts of a driver's instances. They answer its imports, and reach its memories by requests.
 */
#pragma once

#include "grade/driver-exec/process.h"

struct hosts {
	struct process *process;
	struct batch *batch;
	struct map by_number;
	double seconds_granted; /* to the present request, for passing its calls of imports */
	/* A request for memory came to no answer, or to this one, which was not `ok`. */
	bool is_unanswered;
	char *refusal;

	/* The imports of a recording that wait, each with the request that has led to its call. */
	LIST(struct waiting_import {
		size_t request;
		struct wasm_types results;
		bool is_warm_up;
	})
	waiting;
};

/* For the answer to `host`. False unless it shows that the driver passes calls back. */
bool host_add(struct hosts *hosts, const struct request *request, char *numbers);
/* Waits for the answer to a request that runs the script's code, and answers the imports that it
 * calls meanwhile. In a recording an import is left to wait: the outcome is then OUTCOME_PENDING,
 * and the words spell its call. False as for process_await. */
bool await_with_hosts(struct hosts *hosts, size_t request, struct answer *answer);
/* Ends the call of the last import that waits, and then waits likewise. */
bool end_import(struct hosts *hosts, const struct request *request, struct answer *answer);
/* The answer's words are the notes of an `effects`, or the result of a `checksum`. */
bool run_host_action(struct hosts *hosts, const struct request *request, struct answer *answer);
void hosts_free(struct hosts *hosts);
