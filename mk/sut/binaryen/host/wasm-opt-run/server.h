/* The client of server.mjs. Its socket is in the given folder. */
#pragma once

#include <stdbool.h>

/* Starts that command as the server, unless one is listening. */
void server_start(const char *folder, char *const *command);
/* False unless a server has run wasm-opt with these arguments, and it succeeded. */
bool server_ran(const char *folder, char *const *arguments);
