/* Whole JSON files, read and written with jansson. */
#pragma once

#include "lib/base/base.h"

#include <jansson.h>

/* Dies with the line if it is not JSON, or repeats a key. Passes over a byte-order mark. */
json_t *parse_json(const char *name, struct bytes content);
json_t *read_json(const char *path);
void write_json(const char *path, const json_t *root);
/* An object's member, or the empty string if it is not text. */
const char *string_at(const json_t *object, const char *key);
void require_schema(const char *path, const json_t *root, const char *schema);
/* Deletes an earlier run's output, so that a failure cannot leave it. NULL ends the inputs. */
void discard_output(const char *path, const char *const *inputs);
