/* Puts a batch of steps to the driver, and turns its answers into outcomes. */
#pragma once

#include "lib/session/session.h"

void run_batch_on_driver(struct batch *batch, void *driver);
