/* How long each step may take, so that a script full of hangs ends soon and slow code passes. */
#pragma once

#include "lib/session/session.h"

void limits_start(struct session *session);
void limits_note_hang(struct session *session, const struct step *step);
/* An oracle does not cut its limits, since it must be right. It stops trying instead. */
bool limits_forbid(const struct session *session, const struct step *step);
void limits_print_times(const struct session *session, FILE *out);
