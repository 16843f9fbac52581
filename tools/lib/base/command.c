#include "lib/base/command.h"

#include "lib/base/child.h"

bool run_to_end(char *const *command, struct text *output, struct text *errors)
{
	struct child child = child_start(command, -1);
	while (!child.has_ended)
		child_wait(&child, seconds_now() + 60);
	int status = child_stop(&child);
	*output = child.output[0];
	*errors = child.output[1];
	return status == 0;
}
