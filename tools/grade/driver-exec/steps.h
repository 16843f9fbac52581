/* Works out the requests that carry out a batch of steps. */
#pragma once

#include "grade/driver-exec/request.h"
#include "lib/session/session.h"

/* They may stop short of the batch's end, where one process could not hold more. */
struct requests requests_for(const struct driver *driver, const struct batch *batch);
